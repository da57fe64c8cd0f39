import { setTimeout as sleep } from "node:timers/promises";
import { deserialize } from "node:v8";
import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { GleanerError, messageOf } from "../../basics/errors.ts";
import { type Server, within } from "./connection.ts";
import { Packer } from "./parcel.ts";
import { BEAT_MS, leave } from "./presence.ts";
import { type Answer, answersKey, isReadable, type Order, PREFIX, queueName } from "./protocol.ts";
import type { Roster } from "./roster.ts";

/** The job failed, or took its worker down, each time that it was tried. */
export class KeepsFailing extends Error {}

interface Pending {
  name: string;
  order: Order;
  /** How many checks in a row have not found it in the queue. */
  missed: number;
  resolve(output: unknown): void;
  reject(error: unknown): void;
}

const JOB_OPTIONS = { attempts: 3, removeOnComplete: true, removeOnFail: { age: 600, count: 1000 } };

/**
 * Hands jobs to the queue and their answers back. The coordinator's memory is the only record of what is owed: a job
 * that the server loses is sent again, and only its first answer counts. So the server needs no persistence.
 */
export class Dispatcher {
  readonly #redis: Redis;
  readonly #listener: Redis;
  readonly #queue: Queue<Order>;
  readonly #roster: Roster;
  readonly #packer: Packer;
  readonly #pending = new Map<string, Pending>();
  readonly #stopped = new AbortController();
  #sent = 0;
  #isClosed = false;

  constructor({ redis }: Server, roster: Roster) {
    [this.#redis, this.#roster, this.#packer] = [redis, roster, new Packer(redis)];
    this.#listener = redis.duplicate().on("error", () => {});
    const options = {
      connection: redis,
      prefix: PREFIX,
      defaultJobOptions: JOB_OPTIONS,
      streams: { events: { maxLen: 100 } },
    };
    this.#queue = new Queue<Order>(queueName(roster.self.build), options);
    this.#queue.on("error", () => {});
    for (const loop of [this.#listen(), this.#watch()]) loop.catch((error) => this.stop(error));
  }

  send(name: string, input: unknown, paths: string[]): Promise<unknown> {
    const { id: coordinator } = this.#roster.self;
    return new Promise((resolve, reject) => {
      this.#stopped.signal.throwIfAborted();
      const id = `${coordinator}-${this.#sent++}`;
      const order = { coordinator, input: this.#packer.pack(input), paths };
      this.#pending.set(id, { name, order, missed: 0, resolve, reject });
      this.#enqueue(id);
    });
  }

  /** Fails every job that is under way, and every later one. */
  stop(reason: unknown): void {
    this.#stopped.abort(reason);
    for (const { reject } of this.#pending.values()) reject(this.#stopped.signal.reason);
    this.#pending.clear();
  }

  async close(): Promise<void> {
    this.stop(new GleanerError("The queue was closed."));
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#listener.disconnect();
    const { self } = this.#roster;
    const tidy = Promise.all([leave(this.#redis, self), this.#redis.del(answersKey(self.id)), this.#queue.close()]);
    await within(BEAT_MS, tidy).catch(() => {});
    this.#redis.disconnect();
  }

  #enqueue(id: string): void {
    const pending = this.#pending.get(id);
    if (!pending) return;
    pending.missed = 0;
    this.#queue.add(pending.name, pending.order, { jobId: id }).catch((error) => {
      // Anything that a lost connection swallows is noticed by the next check.
      if (error.name !== "ReplyError" || /^LOADING|^NOSCRIPT/.test(error.message)) return;
      this.stop(
        new GleanerError(
          `The queue's server refuses work (${messageOf(error)}). Mend that, and run the command again.`,
        ),
      );
    });
  }

  async #listen(): Promise<void> {
    const key = answersKey(this.#roster.self.id);
    while (!this.#stopped.signal.aborted) {
      const popped = await this.#listener.blpopBuffer(key, 0).catch(() => sleep(BEAT_MS, null, { ref: false }));
      if (popped) this.#receive(deserialize(popped[1]));
    }
  }

  #receive(answer: Answer): void {
    const pending = this.#pending.get(answer.id);
    if (!pending) return;
    if ("output" in answer) {
      this.#pending.delete(answer.id);
      pending.resolve(answer.output);
    } else if (isReadable(answer.unseen)) {
      this.#roster.refuse(answer.worker, `it cannot read ${answer.unseen}. Mount the sources there at the same path.`);
    } else {
      // The file is unreadable for everyone, which the job itself reports.
      pending.order.paths = pending.order.paths.filter(isReadable);
    }
  }

  async #watch(): Promise<void> {
    while (true) {
      await sleep(BEAT_MS, undefined, { signal: this.#stopped.signal });
      if (!(await this.#roster.update(this.#pending.size > 0))) continue;
      const checks = [...this.#pending].map(([id, pending]) => this.#check(id, pending));
      await within(5 * BEAT_MS, Promise.allSettled([this.#packer.renew(), ...checks]));
    }
  }

  async #check(id: string, pending: Pending): Promise<void> {
    const state = await this.#queue.getJobState(id);
    pending.missed = state === "unknown" ? pending.missed + 1 : 0;
    // At the first miss, its answer may be on the way.
    if (pending.missed > 1) this.#enqueue(id);
    if (state !== "failed") return;
    const failed = await this.#queue.getJob(id);
    this.#pending.delete(id);
    const cause = failed?.failedReason ?? "";
    pending.reject(new KeepsFailing(/stalled/.test(cause) ? "its worker died each time" : cause));
    await failed?.remove();
  }
}
