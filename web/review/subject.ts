import { queryOptions } from "@tanstack/react-query";
import type { InferResponseType } from "hono/client";
import type { QueueName } from "../../src/discovery/review/queues.ts";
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

export const dossierQuery = (query: Subject) =>
  queryOptions({ queryKey: ["labels", "dossier", query], queryFn: () => answer(api.dossier.$get({ query })) });

export const glanceQuery = (query: Subject) =>
  queryOptions({
    queryKey: ["lasting", "glance", query],
    queryFn: () => answer(api.glance.$get({ query })),
    gcTime: 60_000,
  });

export const pagesQuery = ({ genre, queue }: Pick<Subject, "genre" | "queue">, units: number[]) =>
  queryOptions({
    queryKey: ["labels", "pages", genre, queue, units],
    queryFn: () => answer(api.pages.$post({ query: { genre, queue }, json: { units } })),
  });
