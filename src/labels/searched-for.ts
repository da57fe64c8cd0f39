import { UsageError } from "../basics/errors.ts";
import type { Project } from "../project/project.ts";
import { type Genre, genreNamed, presetNamed } from "./genres.ts";
import { soleGenre } from "./searches.ts";

export interface SearchedFor {
  /** Its patterns are searched for too. */
  genre?: string;
  preset?: string;
}

export interface Sought {
  patterns: readonly string[];
  /** Verdicts in this genre may be credited to the search. */
  genre?: Pick<Genre, "key">;
}

export function soughtBy(project: Project, typed: readonly string[], { genre, preset }: SearchedFor): Sought {
  const named = genre ? genreNamed(project, genre) : undefined;
  const patterns = [...typed, ...(named?.patterns ?? []), ...(preset ? presetNamed(preset).patterns : [])];
  if (patterns.length === 0) throw new UsageError('There is nothing to search for. Give a pattern such as "*reis*".');
  return { patterns, genre: named ?? soleGenre(project) };
}
