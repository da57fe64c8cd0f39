import type { Project } from "../project/project.ts";

/** Grows whenever an item is added, or its text or description changes. */
export function latestRevision(project: Project): number {
  return project.database.value<number>("SELECT max(revision) FROM items") ?? 0;
}

/** Taken from the clock, so that a project restored from a backup never reuses one that its cache has seen. */
export function nextRevision(project: Project): number {
  return Math.max(Date.now(), latestRevision(project) + 1);
}
