import type { Database } from "../../project/database.ts";
import type { RateLimit } from "./limits.ts";
import { WebError } from "./web-error.ts";

/** A longer wait is better spent with the command not running. */
const LONGEST_WAIT_MS = 10 * 60_000;
const LONGEST_REST_MS = 24 * 3_600_000;
/** How long a host that was found to be down is not asked. */
const DOWN_MS = 60_000;

/** Takes a turn to call a host and returns 0, or else returns how many milliseconds to wait before asking again. */
export function takeTurn(cache: Database, host: string, limit: RateLimit | undefined): number {
  const state = cache.get<{ resting_until: number; failed: number | null }>("SELECT * FROM hosts WHERE host = ?", host);
  const rest = (state?.resting_until ?? 0) - Date.now();
  if (rest > LONGEST_WAIT_MS) {
    throw new WebError(`${host} asks for a pause of ${Math.ceil(rest / 60_000)} minutes; run the command again then`, {
      attempts: 1,
    });
  }
  if (state?.failed && Date.now() - state.failed < DOWN_MS) throw hostDown(host, limit);
  if (rest > 0 || !limit) return Math.max(0, rest);
  return cache.transaction(() => {
    const { name, requests, ms } = limit;
    const now = Date.now();
    // The second test is for a clock that was set back.
    cache.run("DELETE FROM requests WHERE name = ? AND (time <= ? OR time > ?)", name, now - ms, now);
    const sql = "SELECT time FROM requests WHERE name = ? ORDER BY time DESC LIMIT 1 OFFSET ?";
    const earliest = cache.value<number>(sql, name, requests - 1);
    if (earliest !== undefined) return earliest + ms - now;
    cache.run("INSERT INTO requests (name, time) VALUES (?, ?)", name, now);
    return 0;
  });
}

/** Keeps every thread from calling a host for a time. */
export function letRest(cache: Database, host: string, ms: number): void {
  cache.run(
    "INSERT INTO hosts (host, resting_until) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET resting_until = max(resting_until, ?2)",
    host,
    Date.now() + Math.min(ms, LONGEST_REST_MS),
  );
}

export function noteFailure(cache: Database, host: string): void {
  cache.run("INSERT INTO hosts (host, failures) VALUES (?, 1) ON CONFLICT DO UPDATE SET failures = failures + 1", host);
}

/** How many downloads in a row were given up. */
export function failuresOf(cache: Database, host: string): number {
  return cache.value<number>("SELECT failures FROM hosts WHERE host = ?", host) ?? 0;
}

/** Keeps every thread from calling a host for a minute. Gives the error that they get meanwhile. */
export function noteDown(cache: Database, host: string, limit: RateLimit | undefined): WebError {
  cache.run("UPDATE hosts SET failed = ? WHERE host = ?", Date.now(), host);
  return hostDown(host, limit);
}

export const HOST_DOWN = "seems to be down";

function hostDown(host: string, limit: RateLimit | undefined): WebError {
  const when = limit?.blocks
    ? "; if it has blocked you, that lasts five minutes to an hour, so run the command again then"
    : "; run the command again in a few minutes";
  return new WebError(`${host} ${HOST_DOWN}${when}`, { attempts: 1 });
}

/** The hosts that are being waited for, with the time at which each wait ends. */
export function restingHosts(cache: Database, leastMs: number): { host: string; until: number }[] {
  const sql = "SELECT host, resting_until AS until FROM hosts WHERE resting_until BETWEEN ? AND ?";
  return cache.all(sql, Date.now() + leastMs, Date.now() + LONGEST_WAIT_MS);
}

/** For one host, or for all. */
export function forgetFailures(cache: Database, host?: string): void {
  cache.run(
    "UPDATE hosts SET failures = 0, failed = NULL WHERE failures > 0 AND host = coalesce(?, host)",
    host ?? null,
  );
}
