import type { InferResponseType } from "hono/client";
import type { ProposedPage } from "../../src/review/proposed-boxes.ts";
import type { QueueName } from "../../src/review/queues.ts";
import type { JudgedPage } from "../../src/review/sheet.ts";
import { answer, api } from "../api/client.ts";

/** Names what is under review, and the queue in which it came up, which decides what may be shown of it. */
export interface Subject {
  genre: string;
  unit: number;
  queue?: QueueName;
}

export type UnitDetails = InferResponseType<typeof api.details.$get>;
export type BookPreview = InferResponseType<typeof api.preview.$get>;

/** Both the screen and the queue, which fetches ahead, ask by these. */
export interface Query<Data> {
  queryKey: unknown[];
  queryFn(): Promise<Data>;
  gcTime?: number;
  /** A change to one of these units outdates it. */
  meta?: { units: number[] };
}

export function detailsQuery(query: Subject): Query<UnitDetails> {
  return {
    queryKey: ["labels", "details", query],
    queryFn: () => answer(api.details.$get({ query })),
    meta: { units: [query.unit] },
  };
}

export function previewQuery(query: Subject): Query<BookPreview> {
  return {
    queryKey: ["lasting", "preview", query],
    queryFn: () => answer(api.preview.$get({ query })),
    gcTime: 60_000,
  };
}

export function pagesQuery({ genre, queue }: Omit<Subject, "unit">, units: number[]): Query<JudgedPage[]> {
  return {
    queryKey: ["labels", "pages", genre, queue, units],
    queryFn: () => answer(api.pages.$post({ query: { genre, queue }, json: { units } })),
    meta: { units },
  };
}

/** Fetched once, so that retraining never moves a box under the reader's hand. */
export function proposalsQuery({ genre, queue }: Omit<Subject, "unit">, units: number[]): Query<ProposedPage[]> {
  return {
    queryKey: ["lasting", "proposals", genre, queue, units],
    queryFn: () => answer(api.proposals.$post({ query: { genre, queue }, json: { units } })),
    gcTime: 60_000,
  };
}
