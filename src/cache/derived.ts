import type { Task } from "../basics/task.ts";
import type { Changes } from "../project/change-log.ts";
import { changesSince, latestRevision } from "../project/change-log.ts";
import type { Database } from "../project/database.ts";
import type { Project } from "../project/project.ts";

/** Something that is worked out for every item and kept in the cache, such as word counts or the search index. */
export interface Derived<Result = void> {
  name: string;
  /** Another one starts the cache afresh. */
  version: string | number;
  schema: string;
  /** Brings the rows of the changed items up to date. An item may have been added, altered, removed or restored. */
  update(project: Project, cache: Database, changes: Changes, task: Task): Result;
  /** Its `update` keeps what is sound, so `check` has it look at every item. */
  verifiesItems?: boolean;
  /** Drops what is damaged outside its database, and says whether there was any. */
  dropDamaged?(project: Project): boolean;
}

export function cacheOf(project: Project, { name, version, schema }: Omit<Derived, "update">): Database {
  return project.cache(name, version, schema);
}

/** Follows the change log from where the cache left off. Gives what `update` gave, or nothing if nothing had changed. */
export function catchUp<Result>(project: Project, derived: Derived<Result>, task: Task = {}): Result | undefined {
  const cache = cacheOf(project, derived);
  const revision = latestRevision(project);
  const seen = cache.value<number>("SELECT revision FROM caught_up");
  if (seen === revision) return undefined;
  const finish = <Value>(result: Value): Value => {
    cache.run("INSERT OR REPLACE INTO caught_up (rowid, revision) VALUES (1, ?)", revision);
    return result;
  };
  const result = derived.update(project, cache, changesSince(project, seen), task);
  return result instanceof Promise ? (result.then(finish) as Result) : finish(result);
}

/** Has the next `catchUp` look at every item. */
export function forgetProgress(project: Project, derived: Derived<unknown>): void {
  cacheOf(project, derived).run("DELETE FROM caught_up");
}

/** So many items' keys in a row make a block. A change to one item remakes its block alone. */
export const BLOCK = 4096;

/** The `update` of a cache that keeps blocks of items in its table `blocks`. `writer` gives the function that stores one. */
export function inBlocks(
  writer: (project: Project, cache: Database) => (block: number, keys: number[]) => void,
): Derived["update"] {
  return (project, cache, { items, isEverything }, task) =>
    cache.transaction(() => {
      if (isEverything) cache.run("DELETE FROM blocks");
      const blocks = [...new Set(items.map((item) => Math.floor(item / BLOCK)))];
      const store = writer(project, cache);
      for (const [at, block] of blocks.entries()) {
        task.signal?.throwIfAborted();
        cache.run("DELETE FROM blocks WHERE block = ?", block);
        const keys = Array.from({ length: BLOCK }, (_, key) => block * BLOCK + key);
        store(block, keys);
        task.onProgress?.({ step: "Indexing the catalogue", done: at + 1, total: blocks.length });
      }
    });
}

/** The cache of something that is updated at once, as it is now. */
export function currentCache(project: Project, derived: Derived, task: Task = {}): Database {
  catchUp(project, derived, task);
  return cacheOf(project, derived);
}
