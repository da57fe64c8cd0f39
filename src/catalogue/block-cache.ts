import { latestRevision } from "../project/change-log.ts";
import type { Database } from "../project/database.ts";
import type { Project } from "../project/project.ts";
import type { Task } from "../task.ts";

/** So many items' keys in a row make a block. A change to one item remakes its block alone. */
export const BLOCK = 4096;

export interface BlockCache {
  name: string;
  version: number;
  schema: string;
  /** Gives the function that stores one block, from the keys that it may hold. */
  writer(project: Project, cache: Database): (block: number, keys: number[]) => void;
}

/** `versions` has each block's latest revision. A project restored from a backup may have gone back on some. */
const BOOKKEEPING = `CREATE TABLE complete (revision INTEGER NOT NULL);
  CREATE TABLE versions (block INTEGER PRIMARY KEY, revision INTEGER NOT NULL)`;

/** Opens a cache that holds something of every item in its table `blocks`, after bringing it up to date. */
export function openBlockCache(project: Project, { name, version, schema, writer }: BlockCache, task: Task): Database {
  const cache = project.cache(name, version, `${schema}; ${BOOKKEEPING}`);
  if (cache.value("SELECT revision FROM complete") === latestRevision(project)) return cache;
  cache.transaction(() => {
    const latest = latestRevision(project);
    const versionsIn = (database: Database, from: string): Map<number, number> =>
      new Map(database.gather<[number, number]>("json_array(block, revision)", from));
    const stored = versionsIn(cache, "versions");
    const present = versionsIn(
      project.database,
      `(SELECT key / ${BLOCK} AS block, max(revision) AS revision FROM all_items GROUP BY 1)`,
    );
    const changed = [...new Set([...present.keys(), ...stored.keys()])].filter(
      (block) => stored.get(block) !== present.get(block),
    );
    const store = writer(project, cache);
    for (const [at, block] of changed.entries()) {
      task.signal?.throwIfAborted();
      for (const table of ["blocks", "versions"]) cache.run(`DELETE FROM ${table} WHERE block = ?`, block);
      if (!present.has(block)) continue;
      store(
        block,
        Array.from({ length: BLOCK }, (_, key) => block * BLOCK + key),
      );
      cache.run("INSERT INTO versions VALUES (?, ?)", block, present.get(block) as number);
      task.onProgress?.({ step: "Indexing the catalogue", done: at + 1, total: changed.length });
    }
    cache.run("DELETE FROM complete");
    cache.run("INSERT INTO complete VALUES (?)", latest);
  });
  return cache;
}
