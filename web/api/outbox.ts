import { useSyncExternalStore } from "react";
import type { SentVerdict } from "../../src/server/routes/review.ts";
import { answer, api, credentials, type RequestFailed } from "./client.ts";
import { checkPulse } from "./queries.ts";

export type Judgement = Omit<SentVerdict, "token">;

/** Verdicts that are stored together or not at all. */
export interface Letter {
  token: string;
  order: number;
  genre: string;
  annotator: string;
  judgements: Judgement[];
  /** Why the server will not take it. It then waits for the reader to decide. */
  refusal?: string;
}

interface OutboxState {
  letters: Letter[];
  /** Why the last attempt to send came to nothing. */
  obstacle?: string;
}

const RETRY_MS = 1000;
const PATIENCE_MS = 15_000;

/**
 * Holds each verdict in the browser's storage until the server says that it is on disk. Any tab may send it, as often
 * as it takes: its token makes the server store it once.
 */
export class Outbox {
  readonly #project: string;
  readonly #prefix: string;
  readonly #watchers = new Set<() => void>();
  readonly #discarded = new Set<string>();
  #state: OutboxState = { letters: [] };
  #isSending = false;

  /** `sender` keeps a guest's letters from being sent under another's link. */
  constructor(project: string, sender: string) {
    this.#project = project;
    this.#prefix = `gleaner.outbox.${JSON.stringify([project, sender])}.`;
    addEventListener("storage", () => this.#send());
    this.#send();
  }

  get = (): OutboxState => this.#state;

  watch = (watcher: () => void): (() => void) => {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  };

  /** Returns the letter's token. */
  post(genre: string, annotator: string, judgements: Judgement[]): string {
    // crypto.randomUUID is missing from pages that are shared over plain HTTP.
    const token = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const order = Math.max(Date.now(), (this.#state.letters.at(-1)?.order ?? 0) + 1);
    this.keep({ token, order, genre, annotator, judgements });
    return token;
  }

  keep(letter: Letter): void {
    localStorage.setItem(this.#prefix + letter.token, JSON.stringify(letter));
    this.#send();
  }

  discard(token: string): void {
    this.#discarded.add(token);
    localStorage.removeItem(this.#prefix + token);
    this.#read();
  }

  wasRefused(token: string): boolean {
    return this.#discarded.has(token) || this.#state.letters.some((letter) => letter.token === token && letter.refusal);
  }

  #read(obstacle: string | undefined = this.#state.obstacle): Letter | undefined {
    const letters = Object.keys(localStorage)
      .filter((name) => name.startsWith(this.#prefix))
      .flatMap((name): Letter[] => JSON.parse(localStorage.getItem(name) ?? "[]"))
      .sort((one, other) => one.order - other.order);
    const due = letters.find(({ refusal }) => !refusal);
    this.#state = { letters, obstacle: (due && obstacle) || undefined };
    for (const watcher of this.#watchers) watcher();
    return due;
  }

  /** One at a time and oldest first, so that an undo never overtakes its verdict. */
  async #send(): Promise<void> {
    let letter = this.#read();
    if (this.#isSending) return;
    this.#isSending = true;
    while (letter) {
      const obstacle = await this.#deliver(letter);
      this.#read(obstacle);
      if (obstacle) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      letter = this.#read();
    }
    this.#isSending = false;
  }

  async #deliver(letter: Letter): Promise<string> {
    const verdicts = letter.judgements.map((judgement, at) => ({ ...judgement, token: `${letter.token}/${at}` }));
    try {
      await answer(
        api.verdicts.$post(
          { query: { genre: letter.genre }, json: { project: this.#project, verdicts } },
          { headers: credentials(letter.annotator), init: { signal: AbortSignal.timeout(PATIENCE_MS) } },
        ),
      );
      localStorage.removeItem(this.#prefix + letter.token);
      checkPulse();
    } catch (error) {
      const { status, message } = error as RequestFailed;
      if (status !== 400 && status !== 413) return message;
      this.keep({ ...letter, refusal: message });
    }
    return "";
  }
}

export function useOutbox(outbox: Outbox): OutboxState {
  return useSyncExternalStore(outbox.watch, outbox.get);
}
