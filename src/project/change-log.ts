// The change log. Each commit that changes items takes a revision, and stamps it on those that it adds, alters, removes
// or restores. No item's row is ever deleted, so the stamps say all that has changed since any revision.

import type { Project } from "./project.ts";

export function latestRevision(project: Project): number {
  return project.database.value<number>("SELECT max(revision) FROM all_items") ?? 0;
}

/** Taken from the clock, so that a project restored from a backup never reuses one that its cache has seen. */
export function nextRevision(project: Project): number {
  const revision = Math.max(Date.now(), latestRevision(project) + 1);
  project.database.run("INSERT OR IGNORE INTO revisions (revision) VALUES (?)", revision);
  return revision;
}

export interface Changes {
  items: number[];
  /** Nothing that was seen before can be trusted, and `items` has them all. */
  isEverything: boolean;
}

/** A revision that the log lacks comes from a history that was given up, as when a backup is restored. */
export function changesSince({ database }: Project, revision: number | undefined): Changes {
  const since = database.value<number>("SELECT revision FROM revisions WHERE revision = ?", revision ?? null);
  const items = database.gather<number>("key", "(SELECT key FROM all_items WHERE revision > ?)", since ?? -1);
  return { items, isEverything: since === undefined };
}
