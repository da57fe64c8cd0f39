import { QueryClient, useQuery } from "@tanstack/react-query";
import type { InferResponseType } from "hono/client";
import { useEffect, useRef } from "react";
import { answer, api, type RequestFailed } from "./client.ts";

declare module "@tanstack/react-query" {
  interface Register {
    defaultError: RequestFailed;
  }
}

/**
 * A query's key begins with what outdates it: "labels", "collection", or "lasting" for what must hold still while it
 * is read. The server is on this machine, so being off the internet is no reason to pause.
 */
export const queries = new QueryClient({
  defaultOptions: {
    queries: { networkMode: "always", retry: false, staleTime: Number.POSITIVE_INFINITY, refetchOnWindowFocus: false },
    mutations: { networkMode: "always", onSuccess: () => checkPulse() },
  },
});

export type Pulse = InferResponseType<typeof api.pulse.$get>;

const PULSE_MS = { busy: 250, idle: 2000 };

export function checkPulse(): void {
  queries.invalidateQueries({ queryKey: ["pulse"] });
}

function useChange(value: string | undefined, react: () => void): void {
  const last = useRef(value);
  useEffect(() => {
    if (last.current !== undefined && value !== undefined && last.current !== value) react();
    last.current = value ?? last.current;
  });
}

/** Keeps asking the server what has changed, and outdates the queries that it touches. */
export function usePulse(genre: string | undefined, annotator: string): { pulse?: Pulse; failure?: RequestFailed } {
  const { data: pulse, error } = useQuery({
    queryKey: ["pulse", genre, annotator],
    queryFn: () => answer(api.pulse.$get({ query: { genre } })),
    staleTime: 0,
    refetchOnWindowFocus: true,
    refetchInterval: ({ state: { data, error } }) =>
      !error && (data?.model.isTraining || data?.importing?.isRunning || data?.download)
        ? PULSE_MS.busy
        : PULSE_MS.idle,
  });
  useChange(pulse?.labels, () => queries.invalidateQueries({ queryKey: ["labels"] }));
  useChange(pulse?.importing?.isRunning ? "importing" : pulse?.collection, () =>
    queries.invalidateQueries({
      predicate: ({ queryKey }) => queryKey[0] === "collection" || queryKey[0] === "labels",
    }),
  );
  useChange(String(error?.status), () => {
    if (!error) queries.invalidateQueries({ predicate: ({ state }) => state.status === "error" });
  });
  return { pulse, failure: error ?? undefined };
}
