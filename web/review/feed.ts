import type { InferResponseType } from "hono/client";
import { useLayoutEffect, useRef, useState } from "react";
import type { QueueName } from "../../src/review/queues.ts";
import { answer, api } from "../api/client.ts";
import { useApp, useGenre } from "../frame/app-context.ts";
import { type Entry, usePending } from "./actions.ts";

interface FeedOptions {
  queue?: QueueName;
  patterns?: string[];
  onScreen: number[];
  /** How many to hold ready. */
  count: number;
  /** Fetches what an entry's screen needs. */
  prepare(entry: Entry): Promise<unknown>;
}

type Reply = InferResponseType<typeof api.queue.$post> & { wasScreenEmpty: boolean };

export interface Feed {
  /** How many the queue holds, with those on the screen and those passed over. */
  total?: number;
  /** What comes next, the likeliest first. */
  upcoming: Entry[];
  isExhausted: boolean;
  problem?: string;
  failure?: Error;
  /** Keeps units from coming up again while the page is open, and returns what is then next. */
  pass(units: readonly number[]): Entry[];
  bringBackPassed(): void;
}

const READY_AHEAD = 2;

const passedIn = new Map<string, Set<number>>();

/**
 * What comes after the screen. It follows the model as that retrains, but takes a new order only once the first
 * entries of it are fetched, so that no key has to wait.
 */
export function useFeed(options: FeedOptions): Feed {
  const { status, session, isConnected } = useApp();
  const { query } = useGenre();
  const name = JSON.stringify([query, session.annotator, options.queue]);
  const passed = passedIn.get(name) ?? new Set<number>();
  passedIn.set(name, passed);
  const [reply, setReply] = useState<Reply>();
  const [failure, setFailure] = useState<Error>();
  // The server's queue still holds what was judged while it was down, perhaps in a tab that has been closed since.
  const judged = usePending().flatMap(({ judgements }) => judgements.map(({ unit }) => unit));
  const work = useRef({ options, judged, isAsking: false, isOutdated: false }).current;
  work.options = options;
  work.judged = judged;

  async function refresh(): Promise<void> {
    work.isOutdated = true;
    if (work.isAsking) return;
    work.isAsking = true;
    while (work.isOutdated && work.options.queue) {
      work.isOutdated = false;
      const { queue, patterns, onScreen, count, prepare } = work.options;
      try {
        const fresh = await answer(
          api.queue.$post({ query, json: { queue, patterns, onScreen, count, passed: [...passed, ...work.judged] } }),
        );
        const show = (): void => setReply({ ...fresh, wasScreenEmpty: onScreen.length === 0 });
        // An empty screen has nothing to keep the reader busy meanwhile.
        if (onScreen.length === 0) show();
        await Promise.all(fresh.entries.slice(0, onScreen.length === 0 ? 1 : READY_AHEAD).map(prepare));
        for (const entry of fresh.entries) prepare(entry);
        show();
        setFailure(undefined);
      } catch (error) {
        setFailure(error as Error);
      }
    }
    work.isAsking = false;
  }

  const circumstances = [
    options.onScreen,
    options.onScreen.length === 0 && judged,
    status?.labels,
    status?.model.turn,
    status?.collection,
    isConnected,
  ].join(" ");
  // Before the next key, which may pass the same unit again.
  useLayoutEffect(() => {
    // Undo and Back bring back what had been passed.
    for (const unit of options.onScreen) passed.delete(unit);
    refresh();
  }, [circumstances]);

  const open = (): Entry[] =>
    (reply?.entries ?? []).filter(
      ({ unit }) => !passed.has(unit) && !judged.includes(unit) && !options.onScreen.includes(unit),
    );
  return {
    total: reply?.total,
    upcoming: open(),
    isExhausted: reply?.entries.length === 0 && reply.wasScreenEmpty,
    problem: reply?.problem,
    failure,
    pass(units: readonly number[]): Entry[] {
      for (const unit of units) passed.add(unit);
      return open();
    },
    bringBackPassed(): void {
      passed.clear();
      refresh();
    },
  };
}
