import type { Database } from "../project/database.ts";
import type { Project } from "../project/project.ts";

/** Grows whenever an item is added, or its text or description changes. */
export function latestRevision(project: Project): number {
  return project.database.value<number>("SELECT max(revision) FROM items") ?? 0;
}

/** Taken from the clock, so that a project restored from a backup never reuses one that its cache has seen. */
export function nextRevision(project: Project): number {
  return Math.max(Date.now(), latestRevision(project) + 1);
}

/**
 * A cache of something about every item, after `update` has been given the items that changed since it last was.
 * A project restored from a backup is older than its cache, and then all have changed.
 */
export function followingCache(
  project: Project,
  { name, version, schema }: { name: string; version: number; schema: string },
  update: (cache: Database, changed: number[], isAll: boolean) => void,
): Database {
  const cache = project.cache(name, version, `${schema}; CREATE TABLE complete (revision INTEGER NOT NULL)`);
  const seen = (): number => cache.value<number>("SELECT revision FROM complete") ?? -1;
  if (seen() === latestRevision(project)) return cache;
  cache.transaction(() => {
    const latest = latestRevision(project);
    const since = seen() > latest ? -1 : seen();
    const changed = "(SELECT key FROM items WHERE revision > ?) ORDER BY key";
    update(cache, project.database.gather("key", changed, since), since < 0);
    cache.run("DELETE FROM complete");
    cache.run("INSERT INTO complete VALUES (?)", latest);
  });
  return cache;
}
