import { matchingItems } from "../../catalogue/search.ts";
import { latestRevision } from "../../project/change-log.ts";
import type { Project } from "../../project/project.ts";

const SEARCHES_KEPT = 8;

const searches = new WeakMap<Project, Map<string, Int32Array>>();

function keptFor(project: Project, patterns: readonly string[]): [Map<string, Int32Array>, string] {
  const kept = searches.get(project) ?? new Map<string, Int32Array>();
  searches.set(project, kept);
  return [kept, JSON.stringify([latestRevision(project), patterns])];
}

/** The items that a search matches. Every verdict on its hits and every page of its list asks again, so they are kept. */
export function searchHits(project: Project, patterns: readonly string[]): Int32Array {
  const [kept, name] = keptFor(project, patterns);
  const hits = kept.get(name) ?? new Int32Array(matchingItems(project, patterns));
  keep(kept, name, hits);
  return hits;
}

/** Has `search`, such as another thread, find the hits unless they are kept, so that `searchHits` need not. */
export async function prepareSearch(
  project: Project,
  patterns: readonly string[],
  search: () => Promise<Int32Array>,
): Promise<void> {
  const [kept, name] = keptFor(project, patterns);
  if (!kept.has(name)) keep(kept, name, await search());
}

function keep(kept: Map<string, Int32Array>, name: string, hits: Int32Array): void {
  kept.delete(name);
  kept.set(name, hits);
  if (kept.size > SEARCHES_KEPT) kept.delete([...kept.keys()][0]);
}
