import { latestRevision } from "../../catalogue/revision.ts";
import { matchingItems } from "../../catalogue/search.ts";
import type { Project } from "../../project/project.ts";

const SEARCHES_KEPT = 8;

const searches = new WeakMap<Project, Map<string, readonly number[]>>();

function keptFor(project: Project, patterns: readonly string[]): [Map<string, readonly number[]>, string] {
  const kept = searches.get(project) ?? new Map<string, readonly number[]>();
  searches.set(project, kept);
  return [kept, JSON.stringify([latestRevision(project), patterns])];
}

/** The items that a search matches. Every verdict on its hits and every page of its list asks again, so they are kept. */
export function searchHits(project: Project, patterns: readonly string[]): readonly number[] {
  const [kept, name] = keptFor(project, patterns);
  const hits = kept.get(name) ?? matchingItems(project, patterns);
  keep(kept, name, hits);
  return hits;
}

/** Has `search`, such as another thread, find the hits unless they are kept, so that `searchHits` need not. */
export async function prepareSearch(
  project: Project,
  patterns: readonly string[],
  search: () => Promise<number[]>,
): Promise<void> {
  const [kept, name] = keptFor(project, patterns);
  if (!kept.has(name)) keep(kept, name, await search());
}

function keep(kept: Map<string, readonly number[]>, name: string, hits: readonly number[]): void {
  kept.delete(name);
  kept.set(name, hits);
  if (kept.size > SEARCHES_KEPT) kept.delete([...kept.keys()][0]);
}
