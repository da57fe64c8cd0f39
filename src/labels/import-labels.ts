import { findItem } from "../catalogue/items.ts";
import { GleanerError } from "../errors.ts";
import { ROUNDED_NUMBER } from "../formats/table/spreadsheet-text.ts";
import { groupBy } from "../group-by.ts";
import type { Project } from "../project/project.ts";
import { readNamedFile } from "../sources/open-file.ts";
import type { Task } from "../task.ts";
import { counted, firstFew } from "../wording.ts";
import { type Genre, genreNamed } from "./genres.ts";
import { insertLabel, type Label, labelHistory } from "./label.ts";
import { type LabelRow, readLabelRows } from "./label-file.ts";
import { provenanceFinder } from "./provenance.ts";
import { completeLabel, timeAfter } from "./record.ts";
import { resolveTarget } from "./targets.ts";
import { voiceOf, withoutWithdrawn } from "./verdicts.ts";

export interface LabelImportOptions {
  /** For rows that name none. */
  annotator?: string;
  /** Passes over the rows whose id no item has, if this accepts the id, where otherwise the file is refused. */
  mayLack?: (id: string) => boolean;
}

export interface IncomingLabel extends Omit<Label, "key"> {
  row: number;
  isTimed: boolean;
}

const MOST_FAULTS_SHOWN = 50;
/** A spreadsheet drops the seconds of a time that it saves again. */
const SAME_TIME_MS = 60_000;

/** Adds the labels of a CSV, TSV or xlsx file that the genre does not have yet. A faulty row stops all of them. */
export async function importLabels(
  project: Project,
  genreName: string,
  path: string,
  options: LabelImportOptions = {},
  task: Task = {},
): Promise<{ added: number; known: number }> {
  const genre = genreNamed(project, genreName);
  const rows = await readNamedFile(path, (bytes) => readLabelRows(bytes, genre.name));
  return project.database.transaction(() => {
    const incoming = resolveLabelRows(project, genre, path, rows, options, task);
    const history = groupBy(labelHistory(project, genre), voiceOf);
    const added = [...groupBy(incoming, voiceOf)]
      .flatMap(([voice, labels]) => newOnes(labels, history.get(voice) ?? []))
      .sort((one, other) => one.row - other.row);
    for (const label of added) insertLabel(project, genre, label);
    return { added: added.length, known: incoming.length - added.length };
  });
}

/** Turns rows into labels on the project's items, or names every row that is faulty. */
export function resolveLabelRows(
  project: Project,
  genre: Genre,
  path: string,
  rows: readonly LabelRow[],
  { annotator, mayLack }: LabelImportOptions,
  task: Task,
): IncomingLabel[] {
  const provenance = provenanceFinder(project, genre, "import", rows[0]?.isKnownExample);
  const now = new Date().toISOString();
  const [labels, faults, lacking] = [[] as IncomingLabel[], [] as string[], [] as string[]];
  let blank = 0;
  for (const row of rows) {
    try {
      const given = row.read();
      if (!given) blank++;
      else if (mayLack?.(given.id) && findItem(project, given.id) === undefined) lacking.push(given.id);
      else {
        const target = resolveTarget(project, genre, given, knownItem);
        const details = { provenance, time: given.time ?? now, imported: true };
        const label = completeLabel(genre, { ...given, annotator: given.annotator || annotator }, target, details);
        labels.push({ ...label, row: row.number, isTimed: given.time !== undefined });
      }
    } catch (error) {
      if (!(error instanceof GleanerError)) throw error;
      faults.push(`row ${row.number}: ${error.message}`);
    }
  }
  faults.push(...contradictions(labels));
  if (faults.length > 0) {
    throw new GleanerError(
      `No label was taken from ${path}. Mend these rows and try again:\n  ${firstFew(faults, MOST_FAULTS_SHOWN, "\n  ")}`,
    );
  }
  if (blank > 0) task.onNotice?.(`Passed over ${counted(blank, "row")} without a verdict in ${path}.`);
  if (lacking.length > 0)
    task.onNotice?.(`Passed over the labels of ${firstFew(lacking, 5)}, which were not imported.`);
  return labels;
}

function knownItem(project: Project, id: string): number {
  const item = findItem(project, id);
  if (item !== undefined) return item;
  const isRounded = ROUNDED_NUMBER.test(id);
  const advice = isRounded ? " A spreadsheet has rounded it; format the column as text and enter it again." : "";
  throw new GleanerError(id ? `No item has the id "${id}".${advice}` : "It has no id.");
}

/** Without times, nothing says which of an annotator's two verdicts on one thing is meant. */
function contradictions(labels: readonly IncomingLabel[]): string[] {
  const untimed = labels.filter(({ isTimed }) => !isTimed);
  return [...groupBy(untimed, voiceOf).values()].flatMap(([first, ...rest]) =>
    rest
      .filter(({ verdict }) => verdict !== first.verdict)
      .map(
        ({ row, verdict }) => `row ${row}: It says ${verdict} where row ${first.row} says ${first.verdict}. Keep one.`,
      ),
  );
}

function saysTheSame(one: Omit<Label, "key">, other: Omit<Label, "key"> | undefined): boolean {
  return (
    one.verdict === other?.verdict &&
    (one.note === other.note || !one.note) &&
    (one.pageRange === other.pageRange || !one.pageRange) &&
    (other.lookAlike || !one.lookAlike)
  );
}

/** Which of one annotator's labels on one target are not in the history yet. */
function newOnes(labels: readonly IncomingLabel[], history: readonly Label[]): IncomingLabel[] {
  const unmatched = new Set(history);
  // An old file that is imported again must not overrule what the annotator has decided since.
  const current = [withoutWithdrawn(history).at(-1), history.findLast(({ imported }) => imported)];
  const untimed = labels.findLast(({ isTimed }) => !isTimed);
  const timed = labels.filter((label) => {
    if (!label.isTimed) return false;
    const gap = (old: Label): number => Math.abs(Date.parse(old.time) - Date.parse(label.time));
    const tolerance = label.time.endsWith(".000Z") ? SAME_TIME_MS : 1;
    const twin = [...unmatched].find((old) => saysTheSame(label, old) && gap(old) < tolerance);
    return !(twin && unmatched.delete(twin));
  });
  if (!untimed || current.some((old) => saysTheSame(untimed, old))) return timed;
  return [...timed, { ...untimed, time: history.length > 0 ? timeAfter(history) : untimed.time }];
}
