import type { Project } from "../project/project.ts";
import {
  describeHits,
  hitsWithin,
  matchingItems,
  type SearchHit,
  type SearchOptions,
} from "../search/catalogue-search.ts";
import type { Genre } from "./genres.ts";
import { type SearchedFor, soughtBy } from "./searched-for.ts";
import { rememberSearch, searchesOf } from "./searches.ts";

export { rememberSearch };

/** Searches titles and subjects, and remembers the search, so that verdicts on its hits are known to come from it. */
export function search(
  project: Project,
  typed: readonly string[],
  options: SearchOptions & SearchedFor = {},
): SearchHit[] {
  const { patterns, genre } = soughtBy(project, typed, options);
  const items = hitsWithin(project, patterns, options);
  rememberSearch(project, genre, patterns, items);
  return describeHits(project, patterns, items);
}

/** The items that the catalogue search for a genre reaches: by its own patterns or, if it has none, those searched. */
export function itemsInReachOfSearch(project: Project, genre: Genre): Set<number> | undefined {
  const patterns = genre.patterns.length > 0 ? genre.patterns : searchesOf(project, genre).catalogue;
  return patterns.length > 0 ? new Set(matchingItems(project, patterns)) : undefined;
}
