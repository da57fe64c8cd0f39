// The change log. No item is ever deleted, so each one's row in `all_items` can hold the revision at which it was last
// added, changed, removed or restored. A cache notes the revision that it has seen, and asks what has changed since.

import type { Project } from "./project.ts";

export function latestRevision(project: Project): number {
  return project.database.value<number>("SELECT max(revision) FROM all_items") ?? 0;
}

/** Taken from the clock, so that a project restored from a backup never reuses one that its cache has seen. */
export function nextRevision(project: Project): number {
  return Math.max(Date.now(), latestRevision(project) + 1);
}
