import type { Database } from "../project/database.ts";
import type { Project } from "../project/project.ts";
import type { Task } from "../task.ts";
import { latestRevision } from "./revision.ts";

/** So many items' keys in a row make a block. A change to one item remakes its block alone. */
export const BLOCK = 4096;

export interface BlockCache {
  name: string;
  version: number;
  schema: string;
  /** Gives the function that stores one block, from the keys that it may hold. */
  writer(project: Project, cache: Database): (block: number, keys: number[]) => void;
}

/** Opens a cache that holds something of every item, after bringing it up to date. */
export function openBlockCache(project: Project, { name, version, schema, writer }: BlockCache, task: Task): Database {
  const cache = project.cache(name, version, `${schema}; CREATE TABLE complete (revision INTEGER NOT NULL)`);
  const seen = (): number => cache.value<number>("SELECT revision FROM complete") ?? -1;
  if (seen() === latestRevision(project)) return cache;
  cache.transaction(() => {
    const latest = latestRevision(project);
    // A project restored from a backup is older than its cache.
    const isStale = seen() > latest;
    if (isStale) cache.run("DELETE FROM blocks");
    const changed = `(SELECT DISTINCT key / ${BLOCK} AS block FROM items WHERE revision > ?) ORDER BY block`;
    const blocks = project.database.gather<number>("block", changed, isStale ? -1 : seen());
    const store = writer(project, cache);
    for (const [at, block] of blocks.entries()) {
      task.signal?.throwIfAborted();
      cache.run("DELETE FROM blocks WHERE block = ?", block);
      store(
        block,
        Array.from({ length: BLOCK }, (_, key) => block * BLOCK + key),
      );
      task.onProgress?.({ step: "Indexing the catalogue", done: at + 1, total: blocks.length });
    }
    cache.run("DELETE FROM complete");
    cache.run("INSERT INTO complete VALUES (?)", latest);
  });
  return cache;
}
