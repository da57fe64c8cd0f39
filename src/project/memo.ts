import { VERSION } from "../installation.ts";
import { digestOf } from "./digest.ts";
import type { Project } from "./project.ts";

const SCHEMA = "CREATE TABLE results (slot TEXT PRIMARY KEY, basis TEXT NOT NULL, result TEXT NOT NULL)";

export interface Memo<Result> {
  /** What was last kept in the slot, if that was on the same basis. */
  kept: Result | undefined;
  keep(result: Result): Result;
}

/** A place in the cache for one result that is slow to work out. Its `basis` is all that it depends on. All are JSON. */
export function memo<Result>(project: Project, slot: unknown[], basis: unknown): Memo<Result> {
  const cache = project.cache("results", VERSION, SCHEMA);
  const key = [JSON.stringify(slot), digestOf(basis)];
  const json = cache.value<string>("SELECT result FROM results WHERE slot = ? AND basis = ?", ...key);
  return {
    kept: json && JSON.parse(json),
    keep(result: Result): Result {
      cache.run("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", ...key, JSON.stringify(result));
      return result;
    },
  };
}
