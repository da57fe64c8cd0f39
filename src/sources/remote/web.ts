import { setTimeout as sleep } from "node:timers/promises";
import type { Task } from "../../basics/task.ts";
import type { Database } from "../../project/database.ts";
import { isWebLocation } from "../location.ts";
import { CACHE_VARIABLE, type WebAccess } from "./access.ts";
import { keepReply, keptReply, openDownloadCache } from "./download-cache.ts";
import { rateLimitOf } from "./limits.ts";
import { forgetFailures, letRest, noteFailure, takeTurn } from "./pace.ts";
import type { Reply } from "./request.ts";
import { WebError } from "./web-error.ts";

const FIRST_PAUSE_MS = 1000;
const PAUSE_WORTH_A_NOTICE_MS = 5000;

/** Downloads politely: from the cache if it can, within each host's rate, and again after a passing fault. */
export class Web {
  readonly access: WebAccess;
  readonly #task: Task;
  #cache?: Database;

  constructor(access: WebAccess, task: Task = {}) {
    this.access = access;
    this.#task = task;
  }

  get cache(): Database {
    this.#cache ??= openDownloadCache(process.env[CACHE_VARIABLE] || this.access.cache);
    return this.#cache;
  }

  /** What `parse` makes of the reply. Only one that it accepts is kept; one kept before `since` is not used. */
  async read<Result>(address: string, parse: (reply: Reply) => Result | Promise<Result>, since = 0): Promise<Result> {
    if (!isWebLocation(address) || !URL.canParse(address)) throw new WebError("it is not a web address");
    const kept = keptReply(this.cache, address, since);
    if (kept) return parse(kept);
    const { request } = await import("./request.ts");
    const { signal } = this.#task;
    const requesting = { ...this.access, signal, awaitTurn: (url: URL): Promise<void> => this.#awaitTurn(url) };
    for (let attempt = 1; ; attempt++) {
      try {
        const reply = await request(address, requesting);
        forgetFailures(this.cache, new URL(reply.address).host);
        const result = await parse(reply);
        keepReply(this.cache, address, reply);
        return result;
      } catch (error) {
        if (!(error instanceof WebError)) throw error;
        await this.#backOff(error, attempt);
      }
    }
  }

  close(): void {
    this.#cache?.close();
    this.#cache = undefined;
  }

  /** Throws the error if it is worth no further attempt. */
  async #backOff(error: WebError, attempt: number): Promise<void> {
    const { attempts = 1, retryAfter, ailingHost, status } = error.details;
    const pause = retryAfter ?? FIRST_PAUSE_MS * 2 ** (attempt - 1);
    const isLast = attempt >= attempts;
    const asksAll = ailingHost && (retryAfter !== undefined || (status === 429 && !isLast));
    if (asksAll) letRest(this.cache, ailingHost, pause);
    if (isLast && ailingHost) noteFailure(this.cache, ailingHost);
    if (isLast) throw error;
    if (pause >= PAUSE_WORTH_A_NOTICE_MS && ailingHost) {
      this.#task.onNotice?.(`${ailingHost} is busy, and is left alone for ${Math.round(pause / 1000)} s.`);
    }
    if (!asksAll) await sleep(Math.min(pause, 60_000), undefined, { signal: this.#task.signal });
  }

  async #awaitTurn(url: URL): Promise<void> {
    const limit = rateLimitOf(url, this.access);
    for (let wait = takeTurn(this.cache, url.host, limit); wait > 0; wait = takeTurn(this.cache, url.host, limit)) {
      await sleep(wait, undefined, { signal: this.#task.signal });
    }
  }
}

export async function withWeb<Result>(
  access: WebAccess,
  use: (web: Web) => Promise<Result>,
  task?: Task,
): Promise<Result> {
  const web = new Web(access, task);
  try {
    return await use(web);
  } finally {
    web.close();
  }
}

/** What a link in a document from `base` leads to, if that is on the web. A path or a file: link never is. */
export function webLink(link: string | undefined, base: string): string | undefined {
  const from = isWebLocation(base) ? base : undefined;
  const url = link && URL.canParse(link, from) ? new URL(link, from) : undefined;
  if (!url || !isWebLocation(url.href)) return undefined;
  url.hash = "";
  return url.href;
}
