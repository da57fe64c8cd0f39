import type { InferResponseType } from "hono/client";
import { createContext, use } from "react";
import type { Genre } from "../../src/labels/genres.ts";
import type { api } from "../link/client.ts";
import type { Outbox } from "../link/outbox.ts";
import type { Pulse } from "../link/queries.ts";

export type Session = InferResponseType<typeof api.session.$get>;

/** What every screen needs to know. */
export interface Desk {
  session: Session;
  outbox: Outbox;
  /** None until the project has one. */
  genre?: Genre;
  pulse?: Pulse;
  isConnected: boolean;
}

export const DeskContext = createContext<Desk | undefined>(undefined);

export function useDesk(): Desk {
  return use(DeskContext) as Desk;
}

/** For the screens that are shown only once there is a genre. `noun` is what that genre counts. */
export function useGenre(): Genre & { noun: "book" | "page"; query: { genre: string } } {
  const genre = useDesk().genre as Genre;
  return { ...genre, noun: genre.judgedBy === "text" ? "book" : "page", query: { genre: genre.name } };
}
