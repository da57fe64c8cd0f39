import type { InferResponseType } from "hono/client";
import { createContext, use } from "react";
import type { Genre } from "../../src/labels/genres.ts";
import type { api } from "../api/client.ts";
import type { Outbox } from "../api/outbox.ts";
import type { ServerStatus } from "../api/queries.ts";

export type Session = InferResponseType<typeof api.session.$get>;

/** What every screen needs to know. */
export interface AppState {
  session: Session;
  outbox: Outbox;
  /** None until the project has one. */
  genre?: Genre;
  status?: ServerStatus;
  isConnected: boolean;
}

export const AppContext = createContext<AppState | undefined>(undefined);

export function useApp(): AppState {
  return use(AppContext) as AppState;
}

/** For the screens that are shown only once there is a genre. */
export function useGenre(): Genre & { query: { genre: string } } {
  const genre = useApp().genre as Genre;
  return { ...genre, query: { genre: genre.name } };
}
