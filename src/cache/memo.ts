import { VERSION } from "../basics/installation.ts";
import { digestOf } from "../project/digest.ts";
import type { Project } from "../project/project.ts";

const SCHEMA = "CREATE TABLE results (slot TEXT PRIMARY KEY, basis TEXT NOT NULL, result TEXT NOT NULL)";

export interface Memo<Result> {
  /** What was last kept in the slot, if that was on the same basis. */
  kept: Result | undefined;
  keep(result: Result): Result;
}

const MOST_IN_MEMORY = 32;
const inMemory = new WeakMap<Project, Map<string, { basis: string; result: unknown }>>();

/**
 * A place for one result that is slow to work out. Its `basis` is all that it depends on. A result on disk must be JSON,
 * and serves later commands too. One in memory may be anything, and lasts while it is among the most recently used.
 */
export function memo<Result>(
  project: Project,
  slot: unknown[],
  basis: unknown,
  place: "disk" | "memory" = "disk",
): Memo<Result> {
  const name = JSON.stringify(slot);
  const digest = digestOf(basis);
  if (place === "memory") {
    const results = inMemory.get(project) ?? new Map();
    inMemory.set(project, results);
    const keep = (result: Result): Result => {
      results.delete(name);
      results.set(name, { basis: digest, result });
      if (results.size > MOST_IN_MEMORY) results.delete([...results.keys()][0]);
      return result;
    };
    return { kept: results.get(name)?.basis === digest ? keep(results.get(name).result) : undefined, keep };
  }
  const cache = project.cache("results", VERSION, SCHEMA);
  const json = cache.value<string>("SELECT result FROM results WHERE slot = ? AND basis = ?", name, digest);
  return {
    kept: json && JSON.parse(json),
    keep(result: Result): Result {
      cache.run(
        "INSERT OR REPLACE INTO results (slot, basis, result) VALUES (?, ?, ?)",
        name,
        digest,
        JSON.stringify(result),
      );
      return result;
    },
  };
}
