import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { asArgument } from "../basics/wording.ts";
import { countItems } from "../catalogue/items.ts";
import { countRowsWithoutFile, listSkippedFiles } from "../catalogue/unmatched.ts";
import type { Project } from "../project/project.ts";
import { sourceRoots } from "../project/relocate.ts";
import { type Genre, listGenres } from "./genres.ts";
import type { Verdict } from "./label.ts";
import { listSamples } from "./samples.ts";
import { countVerdicts, standings } from "./verdicts.ts";

export interface GenreStatus extends Record<Verdict | "conflict", number> {
  name: string;
  judgedBy: Genre["judgedBy"];
  /** Drawn for a random sample, but not judged yet. */
  awaiting: number;
  next: string;
}

export interface Status {
  folder: string;
  items: number;
  withoutText: number;
  /** Pages that have an image or OCR line boxes. */
  shapedPages: number;
  filesWithoutRow: number;
  rowsWithoutFile: number;
  skippedFiles: number;
  /** Sources that are no longer where they were imported from. */
  missingSources: string[];
  genres: GenreStatus[];
  next: string;
}

export function genreStatus(project: Project, genre: Genre): GenreStatus {
  const settled = standings(project, genre);
  const counts = countVerdicts(settled);
  const samples = listSamples(project, genre);
  const awaiting = samples.flatMap(({ drawn }) => drawn).filter(({ unit }) => !settled.has(unit)).length;
  const name = asArgument(genre.name);
  const needsExamples = counts.yes + counts.partly === 0 && genre.preset !== "verse";
  const steps: [boolean, string][] = [
    [
      needsExamples && genre.patterns.length > 0,
      `Find first examples in the catalogue: gleaner search --genre ${name}`,
    ],
    [needsExamples, `Give it a known example: gleaner label ${name} ID yes`],
    [counts.conflict > 0, `Settle the conflicts: gleaner labels conflicts ${name}`],
    [awaiting > 0, `Judge the rest of the random sample: gleaner sample ${name} --awaiting`],
    [true, `Review the best candidates: gleaner rank ${name} --top 20`],
  ];
  return { name: genre.name, judgedBy: genre.judgedBy, ...counts, awaiting, next: firstDue(steps) };
}

/** What is in a project, and the sensible next step. */
export function status(project: Project): Status {
  const count = (table: string): number => project.database.value(`SELECT count(*) FROM ${table}`) as number;
  const items = count("items");
  const genres = listGenres(project).map((genre) => genreStatus(project, genre));
  const missingSources = sourceRoots(project).filter(
    (root) => isAbsolute(root) && !existsSync(root) && hasItemsUnder(project, root),
  );
  return {
    folder: project.folder,
    items,
    withoutText: countItems(project, { without: "text" }),
    shapedPages: count("pages"),
    filesWithoutRow: countItems(project, { without: "record" }),
    rowsWithoutFile: countRowsWithoutFile(project),
    skippedFiles: listSkippedFiles(project).length,
    missingSources,
    genres,
    next: firstDue([
      [items === 0, "Add a collection: gleaner import FOLDER --catalogue FILE"],
      [missingSources.length > 0, "Say where the sources are now: gleaner relocate OLD NEW"],
      [genres.length === 0, "Define what to look for: gleaner genre add NAME"],
      [true, genres.at(-1)?.next ?? ""],
    ]),
  };
}

function hasItemsUnder(project: Project, root: string): boolean {
  const sql =
    "SELECT 1 FROM files JOIN items ON file = files.key WHERE location >= ?1 AND location < ?1 || char(1114111)";
  return !!project.database.get(sql, root);
}

function firstDue(steps: [isDue: boolean, step: string][]): string {
  return steps.find(([isDue]) => isDue)?.[1] ?? "";
}
