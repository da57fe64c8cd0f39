import type { InferResponseType } from "hono/client";
import type { api } from "../api/client.ts";
import type { Judgement } from "../api/outbox.ts";
import { Stored, useStored } from "../api/stored.ts";
import { useApp, useGenre } from "../frame/app-context.ts";
import { go, here } from "../frame/route.tsx";

export type Entry = InferResponseType<typeof api.queue.$post>["entries"][number];

/** What the browser's history keeps beside an address in a queue. */
export interface Arrival {
  entries: Entry[];
  /** The note of a verdict that was undone. */
  note?: string;
}

export function arrival(): Arrival {
  return history.state ?? { entries: [] };
}

/** One thing that the reader did, and that Undo takes back. */
export interface Action {
  /** Such as "Yes", and what that was said of. */
  verb: string;
  object: string;
  judgements: Judgement[];
  /** By default, each judgement is withdrawn. */
  reversal?: Judgement[];
}

interface DoneAction extends Action {
  token?: string;
  address: string;
  arrival: Arrival;
}

const MOST_UNDOS = 200;
const logs = new Map<string, Stored<DoneAction[]>>();

/** Each names the verdict that it takes back, since an import or a colleague may have added a later one. */
function withdrawals({ token, judgements }: DoneAction): Judgement[] {
  return judgements.map(({ id, page, joint }, at) => ({
    id,
    page,
    joint,
    verdict: "withdrawn",
    withdraws: `${token}/${at}`,
  }));
}

export interface Actions {
  /** This annotator's, in this genre and tab, oldest first. */
  done: DoneAction[];
  act(action: Action): void;
  /** Takes back the last, and returns to where it was done. */
  undo(): void;
}

export function useActions(): Actions {
  const { session, outbox } = useApp();
  const genre = useGenre().name;
  const name = `actions.${JSON.stringify([session.identity, genre, session.annotator])}`;
  const log = logs.get(name) ?? new Stored<DoneAction[]>(sessionStorage, name, []);
  logs.set(name, log);
  return {
    done: useStored(log),
    act(action: Action): void {
      const token = action.judgements.length > 0 ? outbox.post(genre, session.annotator, action.judgements) : undefined;
      log.set([...log.get().slice(1 - MOST_UNDOS), { ...action, token, address: here(), arrival: arrival() }]);
    },
    undo(): void {
      const last = log.get().at(-1);
      if (!last) return;
      log.set(log.get().slice(0, -1));
      if (last.token && outbox.wasRefused(last.token)) outbox.discard(last.token);
      else if (last.token) outbox.post(genre, session.annotator, last.reversal ?? withdrawals(last));
      go(last.address, { state: { ...last.arrival, note: last.judgements.at(-1)?.note } });
    },
  };
}
