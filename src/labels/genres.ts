import { patternMatcher } from "../catalogue/search.ts";
import { GleanerError, UsageError } from "../errors.ts";
import type { Project } from "../project/project.ts";
import { didYouMean } from "../suggest.ts";
import { PRESETS } from "./presets.ts";

export interface Genre {
  key: number;
  name: string;
  judgedBy: "text" | "image";
  definition: string;
  /** The catalogue search for it. */
  patterns: string[];
  preset: string | null;
}

export interface GenreOptions {
  definition?: string;
  patterns?: readonly string[];
  /** Supplies the definition and patterns that are not given, and for `verse` the built-in model to start from. */
  preset?: string;
  byImage?: boolean;
}

export function listGenres(project: Project): Genre[] {
  return project.database
    .all<Omit<Genre, "patterns"> & { patterns: string }>(
      "SELECT key, name, judged_by AS judgedBy, definition, patterns, preset FROM genres ORDER BY key",
    )
    .map((genre) => ({ ...genre, patterns: JSON.parse(genre.patterns) }));
}

export function findGenre(project: Project, name: string): Genre | undefined {
  const plain = (text: string): string => text.trim().normalize("NFC").toLowerCase();
  return listGenres(project).find((genre) => plain(genre.name) === plain(name));
}

export function genreNamed(project: Project, name: string): Genre {
  const genre = findGenre(project, name);
  if (genre) return genre;
  const suggestion = didYouMean(
    name,
    listGenres(project).map((known) => known.name),
  );
  throw new GleanerError(`There is no genre "${name}".${suggestion} Define one with: gleaner genre add NAME`);
}

export function presetNamed(name: string): (typeof PRESETS)[string] {
  if (Object.hasOwn(PRESETS, name)) return PRESETS[name];
  const known = Object.keys(PRESETS);
  throw new UsageError(`There is no preset "${name}".${didYouMean(name, known)} There are: ${known.join(", ")}.`);
}

export function addGenre(project: Project, name: string, options: GenreOptions = {}): Genre {
  const preset = options.preset === undefined ? undefined : presetNamed(options.preset);
  if (!name.trim()) throw new UsageError("A genre needs a name. Give one, such as travel.");
  return project.database.transaction(() => {
    if (findGenre(project, name)) {
      throw new GleanerError(`There is already a genre "${name}". Choose another name, or use: gleaner genre edit`);
    }
    project.database.run(
      "INSERT INTO genres VALUES (NULL, ?, ?, '', '[]', ?)",
      name.trim().normalize("NFC"),
      options.byImage ? "image" : (preset?.judgedBy ?? "text"),
      options.preset ?? null,
    );
    const { definition = preset?.definition, patterns = preset?.patterns } = options;
    return editGenre(project, name, { definition, patterns });
  });
}

export function editGenre(
  project: Project,
  name: string,
  changes: Pick<GenreOptions, "definition" | "patterns">,
): Genre {
  const genre = genreNamed(project, name);
  const { definition = genre.definition, patterns = genre.patterns } = changes;
  // Refuses a faulty pattern now, not at some later search.
  patternMatcher(patterns);
  const sql = "UPDATE genres SET definition = ?, patterns = ? WHERE key = ?";
  project.database.run(sql, definition.trim(), JSON.stringify(patterns), genre.key);
  return genreNamed(project, name);
}
