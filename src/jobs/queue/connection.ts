import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { GleanerError, messageOf, UsageError } from "../../basics/errors.ts";

const CONNECT_MS = 5000;
const RECONNECT_MS = 500;
/** BullMQ needs streams. On an older server its worker retries without pause, and hears no signal. */
const OLDEST_VERSION = 5;

export interface Server {
  redis: Redis;
  /** Its address without the user and password, which is all that a message may show. */
  name: string;
}

/** Fails at once if the server cannot be used. Once connected, commands wait for as long as it is away. */
export async function connect(address: string): Promise<Server> {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^rediss?:$/.test(url.protocol) || !url.hostname || !/^\/?\d*$/.test(url.pathname)) {
    throw new UsageError(
      "Write the server's address as redis://HOST:PORT, or rediss:// for TLS. A password can go in GLEANER_REDIS_PASSWORD.",
    );
  }
  const name = `${url.protocol}//${url.host}${url.pathname}`;
  const redis = new Redis(url.href, {
    password: process.env.GLEANER_REDIS_PASSWORD,
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
    // The default keeps the process alive for two seconds after a connection that was already lost.
    disconnectTimeout: 0,
  });
  const failure = new Promise<never>((_, reject) => redis.on("error", reject));
  try {
    const answer = await within(CONNECT_MS, Promise.race([failure, redis.connect().then(() => redis.info("server"))]));
    if (!answer) throw new Error("it does not answer");
    const version = /^redis_version:(\S+)/m.exec(answer)?.[1] ?? "";
    if (Number.parseInt(version, 10) < OLDEST_VERSION) {
      throw new GleanerError(
        `The server at ${name} is Redis ${version}, and the queue needs version ${OLDEST_VERSION} or later. Install a newer Redis, or Valkey.`,
      );
    }
    return { redis, name };
  } catch (error) {
    redis.disconnect();
    if (error instanceof GleanerError) throw error;
    const cause = messageOf(error) || (error as NodeJS.ErrnoException).code;
    throw new GleanerError(
      /WRONGPASS|NOAUTH|AUTH/.test(cause ?? "")
        ? `The server at ${name} refused the password. Give the right one in GLEANER_REDIS_PASSWORD.`
        : `Cannot use a Redis or Valkey server at ${name} (${cause}). Start one, or check the address. One machine needs none: leave out --redis.`,
    );
  }
}

/** Undefined if `work` takes longer, as anything does that waits for a server that is gone. */
export async function within<Result>(ms: number, work: Promise<Result>): Promise<Result | undefined> {
  const done = new AbortController();
  try {
    return await Promise.race([work, sleep(ms, undefined, { signal: done.signal })]);
  } finally {
    done.abort();
  }
}
