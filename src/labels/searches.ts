// The record of what was searched for. It tells how a verdict came up, and the report lists it.
import type { Project } from "../project/project.ts";
import type { TextQuery } from "../search/text/patterns.ts";
import type { Genre } from "./genres.ts";

/** The patterns that were searched for in each way. */
export interface Searches {
  catalogue: string[];
  text: string[];
  fuzzyText: string[];
}

/** A stored search is a list of patterns. That of a search of the texts begins with one of these, which no pattern can be. */
const MARKS = { text: "¶", fuzzyText: "¶≈" };

/** With several genres, nothing but the user's word says for which of them she is searching. */
export function soleGenre(project: Project): Pick<Genre, "key"> | undefined {
  const genres = project.database.all<Pick<Genre, "key">>("SELECT key FROM genres");
  return genres.length === 1 ? genres[0] : undefined;
}

/** `shown` has the items that were put before the user. */
export function rememberSearch(
  project: Project,
  genre: Pick<Genre, "key"> | undefined,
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

export function rememberTextSearch(
  project: Project,
  genre: Pick<Genre, "key"> | undefined,
  { patterns, fuzzy }: TextQuery,
  shown: readonly number[],
): void {
  rememberSearch(project, genre, [fuzzy ? MARKS.fuzzyText : MARKS.text, ...patterns], shown);
}

/** What was searched for in this genre, or in none, in the order in which it was first tried. */
export function searchesOf(project: Project, genre: Genre): Searches {
  const stored = project.database.gather<string[]>(
    "json(patterns)",
    "searches WHERE genre = ? OR genre IS NULL ORDER BY time",
    genre.key,
  );
  const marked = (mark: string): string[] => [
    ...new Set(stored.flatMap(([first, ...patterns]) => (first === mark ? patterns : []))),
  ];
  return {
    catalogue: [...new Set(stored.filter(([first]) => !Object.values(MARKS).includes(first)).flat())],
    text: marked(MARKS.text),
    fuzzyText: marked(MARKS.fuzzyText),
  };
}
