import type { InferResponseType } from "hono/client";
import type { QueueName } from "../../src/discovery/review/queues.ts";
import type { ShownPage } from "../../src/discovery/review/sheet.ts";
import { answer, api } from "../link/client.ts";

/** Names what is under review, and the queue in which it came up, which decides what may be shown of it. */
export interface Subject {
  genre: string;
  id: string;
  page?: number;
  queue?: QueueName;
}

export type Dossier = InferResponseType<typeof api.dossier.$get>;
export type Glance = InferResponseType<typeof api.glance.$get>;

/** Both the screen and the queue, which fetches ahead, ask by these. */
interface Query<Data> {
  queryKey: unknown[];
  queryFn(): Promise<Data>;
  gcTime?: number;
}

export function dossierQuery(query: Subject): Query<Dossier> {
  return { queryKey: ["labels", "dossier", query], queryFn: () => answer(api.dossier.$get({ query })) };
}

export function glanceQuery(query: Subject): Query<Glance> {
  return { queryKey: ["lasting", "glance", query], queryFn: () => answer(api.glance.$get({ query })), gcTime: 60_000 };
}

export function pagesQuery({ genre, queue }: Pick<Subject, "genre" | "queue">, units: number[]): Query<ShownPage[]> {
  return {
    queryKey: ["labels", "pages", genre, queue, units],
    queryFn: () => answer(api.pages.$post({ query: { genre, queue }, json: { units } })),
  };
}
