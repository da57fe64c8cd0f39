import { createHash } from "node:crypto";
import { deserialize, serialize } from "node:v8";
import type { Redis } from "ioredis";

/** A job's input on its way to a worker. A large object in one of its fields, such as a model, travels only once. */
export interface Parcel {
  /** Serialised as for a thread, in base64. */
  rest: string;
  /** The key under which the server holds each field that is left out. */
  bulky: Record<string, string>;
}

const BULKY_BYTES = 10_000;
const KEPT_SECONDS = 600;

export class Packer {
  readonly #redis: Redis;
  readonly #keys = new WeakMap<object, string | undefined>();
  readonly #stored = new Map<string, Buffer>();

  constructor(redis: Redis) {
    this.#redis = redis;
  }

  pack(input: unknown): Parcel {
    const fields = Array.isArray(input) ? [] : Object.entries(input as object);
    const bulky = fields.flatMap(([name, value]) => {
      const key = typeof value === "object" && value !== null && !Array.isArray(value) && this.#keyOf(value);
      return key ? [[name, key]] : [];
    });
    const blanks = Object.fromEntries(bulky.map(([name]) => [name, null]));
    const rest = serialize(bulky.length > 0 ? { ...(input as object), ...blanks } : input);
    return { rest: rest.toString("base64"), bulky: Object.fromEntries(bulky) };
  }

  /** Keeps the bulky fields on the server, and puts back any that it has lost. */
  async renew(): Promise<void> {
    for (const [key, bytes] of this.#stored) {
      if (!(await this.#redis.expire(key, KEPT_SECONDS))) await this.#redis.set(key, bytes, "EX", KEPT_SECONDS);
    }
  }

  #keyOf(value: object): string | undefined {
    if (this.#keys.has(value)) return this.#keys.get(value);
    const bytes = serialize(value);
    const key =
      bytes.length > BULKY_BYTES ? `gleaner:bulky:${createHash("sha256").update(bytes).digest("hex")}` : undefined;
    this.#keys.set(value, key);
    if (key) {
      this.#stored.set(key, bytes);
      this.#redis.set(key, bytes, "EX", KEPT_SECONDS).catch(() => {});
    }
    return key;
  }
}

let lastFetched: { key: string; value: unknown } | undefined;

/** Undefined if the server has lost a part. */
export async function unpack(redis: Redis, { rest, bulky }: Parcel): Promise<unknown> {
  const input = deserialize(Buffer.from(rest, "base64"));
  for (const [name, key] of Object.entries(bulky)) {
    if (lastFetched?.key !== key) {
      const bytes = await redis.getBuffer(key);
      if (!bytes) return undefined;
      lastFetched = { key, value: deserialize(bytes) };
    }
    input[name] = lastFetched.value;
  }
  return input;
}
