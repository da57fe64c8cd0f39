import { UsageError } from "../basics/errors.ts";
import type { Project } from "../project/project.ts";
import {
  describeHits,
  hitsWithin,
  matchingItems,
  type SearchHit,
  type SearchOptions,
} from "../search/catalogue-search.ts";
import { type Genre, genreNamed, listGenres, presetNamed } from "./genres.ts";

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
  const items = hitsWithin(project, patterns, options);
  const genres = listGenres(project);
  // With several genres, nothing but `genre` says for which of them the user is searching.
  const genre = options.genre ? genreNamed(project, options.genre) : genres.length === 1 ? genres[0] : undefined;
  rememberSearch(project, genre, patterns, items);
  return describeHits(project, patterns, items);
}

/** `shown` has the items that were put before the user. */
export function rememberSearch(
  project: Project,
  genre: Genre | undefined,
  patterns: readonly string[],
  shown: readonly number[] = [],
): void {
  const search = [genre?.key ?? null, JSON.stringify(patterns), `,${shown},`];
  if (
    project.isReadOnly ||
    project.database.get("SELECT 1 FROM searches WHERE genre IS ? AND patterns = ? AND items = ?", ...search)
  )
    return;
  project.database.run(
    "INSERT INTO searches (genre, patterns, items, time) VALUES (?, ?, ?, ?)",
    ...search,
    new Date().toISOString(),
  );
}

function searchedPatterns(project: Project, genre: Genre): string[] {
  return [
    ...new Set(
      project.database
        .gather<string[]>("json(patterns)", "searches WHERE genre = ? OR genre IS NULL", genre.key)
        .flat(),
    ),
  ];
}

/** The items that the catalogue search for a genre reaches: by its own patterns or, if it has none, those searched. */
export function itemsInReachOfSearch(project: Project, genre: Genre): Set<number> | undefined {
  const patterns = genre.patterns.length > 0 ? genre.patterns : searchedPatterns(project, genre);
  return patterns.length > 0 ? new Set(matchingItems(project, patterns)) : undefined;
}
