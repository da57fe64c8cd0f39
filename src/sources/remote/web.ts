import { setTimeout as sleep } from "node:timers/promises";
import type { Task } from "../../basics/task.ts";
import type { Database } from "../../project/database.ts";
import { isWebLocation } from "../location.ts";
import { CACHE_VARIABLE, type WebAccess } from "./access.ts";
import { answeredAddress, keepReply, keptReply, openDownloadCache } from "./download-cache.ts";
import { rateLimitOf } from "./limits.ts";
import { failuresOf, forgetFailures, letRest, noteDown, noteFailure, restingHosts, takeTurn } from "./pace.ts";
import type { Reply } from "./request.ts";
import { WebError } from "./web-error.ts";

const FIRST_PAUSE_MS = 1000;
const PAUSE_WORTH_A_NOTICE_MS = 5000;
/** After so many downloads in a row were given up, a host is in doubt, and after so many more it is taken to be down. */
const FAILURES = { inDoubt: 4, down: 24 };
/** So many answers of 429 are tried again soon, before they are taken for a block. */
const QUICK_ATTEMPTS = 2;

/** Downloads politely: from the cache if it can, within each host's rate, and again after a passing fault. */
export class Web {
  readonly access: WebAccess;
  readonly #task: Task;
  readonly #toldUntil = new Map<string, number>();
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
    const url = new URL(address);
    const isInDoubt = await this.#isInDoubt(url, (sound) => request(sound, requesting));
    for (let attempt = 1; ; attempt++) {
      try {
        const reply = await request(address, requesting);
        forgetFailures(this.cache, new URL(reply.address).host);
        const result = await parse(reply);
        keepReply(this.cache, address, reply);
        return result;
      } catch (error) {
        if (!(error instanceof WebError)) throw error;
        await this.#backOff(error, attempt, url, isInDoubt);
      }
    }
  }

  close(): void {
    this.#cache?.close();
    this.#cache = undefined;
  }

  /** Tells of each long wait, whichever thread began it, until the function that it returns is called. */
  tellOfWaits(): () => void {
    const timer = setInterval(() => this.#tellOfWaits(), 1000).unref();
    return () => clearInterval(timer);
  }

  #tellOfWaits(): void {
    for (const { host, until } of restingHosts(this.cache, PAUSE_WORTH_A_NOTICE_MS)) {
      if (until - (this.#toldUntil.get(host) ?? 0) < PAUSE_WORTH_A_NOTICE_MS) continue;
      this.#toldUntil.set(host, until);
      const seconds = Math.round((until - Date.now()) / 1000);
      const time = seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} minutes`;
      this.#task.onNotice?.(`${host} is busy, and is left alone for ${time}.`);
    }
  }

  /**
   * A run of failures may be the host's, or only that of some items. An address that answered before tells which. Throws if
   * the host is down; says true if there is no such address.
   */
  async #isInDoubt(url: URL, request: (address: string) => Promise<Reply>): Promise<boolean> {
    const failures = failuresOf(this.cache, url.host);
    if (failures < FAILURES.inDoubt) return false;
    const sound = answeredAddress(this.cache, url.origin);
    if (!sound && failures < FAILURES.down) return true;
    const fault =
      sound &&
      (await request(sound).then(
        () => undefined,
        (error: unknown) => error,
      ));
    this.#task.signal?.throwIfAborted();
    // The host is being left alone already, and was not asked.
    if (fault instanceof WebError && fault.details.attempts === 1) throw fault;
    if (!sound || (fault instanceof WebError && fault.details.ailingHost))
      throw noteDown(this.cache, url.host, rateLimitOf(url, this.access));
    forgetFailures(this.cache, url.host);
    return false;
  }

  /** Throws the error if it is worth no further attempt. */
  async #backOff(error: WebError, attempt: number, url: URL, isInDoubt: boolean): Promise<void> {
    const { attempts = 1, retryAfter, ailingHost, status } = error.details;
    const block = status === 429 ? rateLimitOf(url, this.access)?.blocks?.[attempt - QUICK_ATTEMPTS - 1] : undefined;
    const pause = retryAfter ?? block ?? FIRST_PAUSE_MS * 2 ** (attempt - 1);
    const isLast = attempt >= attempts || (isInDoubt && ailingHost !== undefined);
    const asksAll = ailingHost && (retryAfter !== undefined || (status === 429 && !isLast));
    if (asksAll) letRest(this.cache, ailingHost, pause);
    if (isLast && ailingHost) noteFailure(this.cache, ailingHost);
    if (isLast) throw error;
    if (asksAll) this.#tellOfWaits();
    else if (pause >= PAUSE_WORTH_A_NOTICE_MS && ailingHost) {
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
  const stopTelling = task?.onNotice && web.tellOfWaits();
  try {
    return await use(web);
  } finally {
    stopTelling?.();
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
