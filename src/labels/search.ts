import { matchingItems, type SearchHit, type SearchOptions, searchItems } from "../catalogue/search.ts";
import { UsageError } from "../errors.ts";
import type { Project } from "../project/project.ts";
import { type Genre, genreNamed, presetNamed } from "./genres.ts";

/** Searches titles and subjects, and remembers the search, so that verdicts on its hits are known to come from it. */
export function search(
  project: Project,
  typed: readonly string[],
  options: SearchOptions & { genre?: string; preset?: string } = {},
): SearchHit[] {
  const patterns = [
    ...typed,
    ...(options.genre ? genreNamed(project, options.genre).patterns : []),
    ...(options.preset ? presetNamed(options.preset).patterns : []),
  ];
  if (patterns.length === 0) throw new UsageError('There is nothing to search for. Give a pattern such as "*reis*".');
  const hits = searchItems(project, patterns, options);
  rememberSearch(project, patterns);
  return hits;
}

export function rememberSearch(project: Project, patterns: readonly string[]): void {
  const json = JSON.stringify(patterns);
  if (!project.database.get("SELECT 1 FROM searches WHERE patterns = ?", json)) {
    project.database.run("INSERT OR IGNORE INTO searches VALUES (?, ?)", json, new Date().toISOString());
  }
}

export function searchedPatterns(project: Project): string[] {
  return project.database.gather<string[]>("json(patterns)", "searches").flat();
}

/** The items that the catalogue search for a genre reaches: by its own patterns or, if it has none, those searched. */
export function itemsInReachOfSearch(project: Project, genre: Genre): Set<number> | undefined {
  const patterns = genre.patterns.length > 0 ? genre.patterns : searchedPatterns(project);
  return patterns.length > 0 ? new Set(matchingItems(project, patterns)) : undefined;
}
