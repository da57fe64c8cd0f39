import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { openCache } from "../../project/cache.ts";
import type { Database } from "../../project/database.ts";
import type { Reply } from "./request.ts";

const VERSION = "1";
const SCHEMA = `
CREATE TABLE replies (key INTEGER PRIMARY KEY, asked TEXT NOT NULL UNIQUE, time REAL NOT NULL, address TEXT NOT NULL, bytes BLOB NOT NULL);
CREATE TABLE requests (name TEXT NOT NULL, time REAL NOT NULL);
CREATE TABLE hosts (host TEXT PRIMARY KEY, resting_until REAL NOT NULL DEFAULT 0, failures INTEGER NOT NULL DEFAULT 0, failed REAL);`;

/** A year of one newspaper's scans would fill a laptop. */
const MOST_BYTES = 4e9;

/** Replies, and the pace of requests. Every thread and process that uses the folder shares both. */
export function openDownloadCache(folder: string): Database {
  mkdirSync(folder, { recursive: true });
  return openCache(
    join(folder, "downloads.sqlite"),
    VERSION,
    SCHEMA,
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL",
  );
}

export function keptReply(cache: Database, asked: string, since: number): Reply | undefined {
  const sql = "SELECT address, bytes FROM replies WHERE asked = ? AND time >= ?";
  const kept = cache.get<{ address: string; bytes: Uint8Array }>(sql, asked, since);
  return (
    kept && { address: kept.address, bytes: Buffer.from(kept.bytes.buffer, kept.bytes.byteOffset, kept.bytes.length) }
  );
}

/** A short reply's address at this origin, by which to test whether the host still answers. */
export function answeredAddress(cache: Database, origin: string): string | undefined {
  const sql =
    "SELECT address FROM replies WHERE instr(address, ? || '/') = 1 AND length(bytes) < 2e6 ORDER BY key DESC";
  return cache.value<string>(sql, origin);
}

/** The oldest replies make room for it. */
export function keepReply(
  cache: Database,
  asked: string,
  { address, bytes }: Reply,
  mostBytes: number = MOST_BYTES,
): void {
  const used = `SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size`;
  const dropOldest = "DELETE FROM replies WHERE key = (SELECT min(key) FROM replies) RETURNING key";
  cache.transaction(() => {
    while ((cache.value<number>(used) as number) + bytes.length > mostBytes && cache.get(dropOldest));
    cache.run(
      "INSERT OR REPLACE INTO replies (asked, time, address, bytes) VALUES (?, ?, ?, coalesce(?, x''))",
      asked,
      Date.now(),
      address,
      bytes,
    );
  });
}
