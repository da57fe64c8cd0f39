import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import type { Redis } from "ioredis";
import { buildName, PREFIX } from "./protocol.ts";

/** Every later release must keep these fields, so that it can be told from this one. */
export interface Member {
  id: string;
  role: "coordinator" | "worker";
  name: string;
  build: string;
  threads: number;
  /** The workers that a coordinator will not use, by their ids, and why. */
  refused: Record<string, string>;
}

export const BEAT_MS = 1000;
const SILENT_SECONDS = 10;
const KEY = `${PREFIX}:members`;

export function newMember(role: Member["role"], threads = 0): Member {
  return {
    id: randomUUID(),
    role,
    name: `${hostname()} (process ${process.pid})`,
    build: buildName(),
    threads,
    refused: {},
  };
}

/** Says that a member is alive, and returns all that are. The server's clock decides, since machines' clocks differ. */
export async function beat(redis: Redis, self: Member): Promise<Member[]> {
  const now = Number((await redis.time())[0]);
  const [, , stored] = await Promise.all([
    redis.hset(KEY, self.id, JSON.stringify({ ...self, heard: now })),
    redis.expire(KEY, SILENT_SECONDS),
    redis.hvals(KEY),
  ]);
  const members = stored.map((json): Member & { heard: number } => JSON.parse(json));
  const silent = members.filter(({ heard }) => now - heard > SILENT_SECONDS);
  if (silent.length > 0) await redis.hdel(KEY, ...silent.map(({ id }) => id));
  return members.filter((member) => !silent.includes(member));
}

export async function isPresent(redis: Redis, id: string): Promise<boolean> {
  return (await redis.hexists(KEY, id)) === 1;
}

export function leave(redis: Redis, { id }: Member): Promise<number> {
  return redis.hdel(KEY, id);
}
