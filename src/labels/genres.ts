import { GleanerError, UsageError } from "../basics/errors.ts";
import { didYouMean } from "../basics/wording.ts";
import type { Project } from "../project/project.ts";
import { patternMatcher } from "../search/catalogue-search.ts";
import type { GenreKind, JudgedBy } from "./genre-kinds.ts";
import { GENRE_KINDS, PRESETS } from "./genre-kinds.ts";
import { tidy } from "./spelling.ts";

export interface Genre extends GenreKind {
  key: number;
  name: string;
  judgedBy: JudgedBy;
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
  /** It lies inside texts, so pages are ranked and passages are marked. */
  byPassage?: boolean;
  judgedBy?: JudgedBy;
}

export function listGenres(project: Project): Genre[] {
  return project.database
    .all<Omit<Genre, "patterns"> & { patterns: string }>(
      "SELECT key, name, judged_by AS judgedBy, definition, patterns, preset FROM genres ORDER BY key",
    )
    .map((genre) => ({ ...genre, ...GENRE_KINDS[genre.judgedBy], patterns: JSON.parse(genre.patterns) }));
}

export function isSameGenreName(one: string, other: string): boolean {
  return tidy(one).toLowerCase() === tidy(other).toLowerCase();
}

export function findGenre(project: Project, name: string): Genre | undefined {
  return listGenres(project).find((genre) => isSameGenreName(genre.name, name));
}

/** Its name, and those that it had before. */
export function namesOfGenre(project: Project, genre: Genre): string[] {
  return [genre.name, ...project.database.gather<string>("name", "genre_versions WHERE genre = ?", genre.key)];
}

export function genreNamed(project: Project, name: string): Genre {
  const genre = findGenre(project, name);
  if (genre) return genre;
  if (listRemovedGenres(project).some((removed) => isSameGenreName(removed.name, name))) {
    throw new GleanerError(`The genre ${name} has been removed. Bring it back with: gleaner genre restore ${name}`);
  }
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
  const { definition = preset?.definition ?? "", patterns = preset?.patterns ?? [] } = options;
  if (options.byImage && options.byPassage) throw new UsageError("Give --by-image or --by-passage, not both.");
  // Refuses a faulty pattern now, not at some later search.
  patternMatcher(patterns);
  return project.database.transaction(() => {
    const key = project.database.run(
      "INSERT INTO all_genres (name, judged_by, definition, patterns, preset) VALUES (?, ?, ?, ?, ?)",
      freeName(project, name),
      options.judgedBy ?? (options.byPassage ? "passage" : options.byImage ? "image" : (preset?.judgedBy ?? "text")),
      ...[definition.trim(), JSON.stringify(patterns), options.preset ?? null],
    );
    // What was searched before there was any genre was searched for this one.
    if (key === 1) project.database.run("UPDATE searches SET genre = ? WHERE genre IS NULL", key);
    return genreNamed(project, name);
  });
}

/** A removed genre gives up its name to a new one, and is then called NAME~KEY. */
function freeName(project: Project, typed: string, genre?: Genre): string {
  const name = tidy(typed);
  if (!name) throw new UsageError("A genre needs a name. Give one, such as travel.");
  if ((findGenre(project, name)?.key ?? genre?.key) !== genre?.key) {
    throw new GleanerError(`There is already a genre "${name}". Choose another name, or use: gleaner genre edit`);
  }
  for (const { key } of listRemovedGenres(project).filter((removed) => isSameGenreName(removed.name, name))) {
    project.database.run("UPDATE all_genres SET name = name || '~' || key WHERE key = ?", key);
  }
  return name;
}

export interface GenreChanges extends Pick<GenreOptions, "definition" | "patterns"> {
  name?: string;
}

/** Renames or redefines a genre. Its labels stay, and what it was before is kept. */
export function editGenre(project: Project, name: string, changes: GenreChanges): Genre {
  const { database } = project;
  const genre = genreNamed(project, name);
  const { definition = genre.definition, patterns = genre.patterns } = changes;
  patternMatcher(patterns);
  return database.transaction(() => {
    const edited = [
      freeName(project, changes.name ?? genre.name, genre),
      definition.trim(),
      JSON.stringify(patterns),
      genre.key,
    ];
    database.run(
      `INSERT INTO genre_versions (genre, name, definition, patterns, until) SELECT key, name, definition, patterns, ?5
       FROM genres WHERE key = ?4 AND (name != ?1 COLLATE BINARY OR definition != ?2 OR patterns != ?3)`,
      ...edited,
      new Date().toISOString(),
    );
    database.run("UPDATE all_genres SET name = ?, definition = ?, patterns = ? WHERE key = ?", ...edited);
    return genreNamed(project, changes.name ?? genre.name);
  });
}

/** Makes a genre what it was before its last edit. Reverting again brings the edit back. */
export function revertGenre(project: Project, name: string): Genre {
  const before = project.database.get<Record<"name" | "definition" | "patterns", string>>(
    "SELECT name, definition, patterns FROM genre_versions WHERE genre = ? ORDER BY key DESC",
    genreNamed(project, name).key,
  );
  if (!before) throw new GleanerError(`The genre ${name} has never been edited.`);
  return editGenre(project, name, { ...before, patterns: JSON.parse(before.patterns) });
}

export interface RemovedGenre {
  key: number;
  name: string;
  labels: number;
}

export function listRemovedGenres(project: Project): RemovedGenre[] {
  return project.database.all(
    "SELECT key, name, (SELECT count(*) FROM all_labels WHERE genre = all_genres.key AND NOT hidden) AS labels FROM all_genres WHERE removed",
  );
}

/** Takes a genre out of every list. Its labels and samples are kept. */
export function removeGenre(project: Project, name: string): RemovedGenre {
  const { key } = genreNamed(project, name);
  project.database.run("UPDATE all_genres SET removed = 1 WHERE key = ?", key);
  return listRemovedGenres(project).find((removed) => removed.key === key) as RemovedGenre;
}

export function restoreGenre(project: Project, name: string): Genre {
  const removed = listRemovedGenres(project);
  const genre = removed.findLast((one) =>
    [one.name, one.name.replace(/~\d+$/, "")].some((known) => isSameGenreName(known, name)),
  );
  if (!genre) {
    const others = removed.length > 0 ? ` These have been: ${removed.map((one) => one.name).join(", ")}.` : "";
    throw new GleanerError(`No genre "${name}" has been removed.${others}`);
  }
  project.database.run("UPDATE all_genres SET removed = 0 WHERE key = ?", genre.key);
  return genreNamed(project, genre.name);
}
