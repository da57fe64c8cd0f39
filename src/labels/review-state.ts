import { memo } from "../cache/memo.ts";
import type { Project } from "../project/project.ts";
import type { Unit } from "../units/units.ts";
import type { Genre } from "./genres.ts";
import { labelHistory, unitsOf, type Verdict } from "./label.ts";
import { listSamples } from "./samples.ts";
import { labelsRevision, labelsState } from "./state.ts";
import { type Standing, settleUnits, standings } from "./verdicts.ts";

/** Where the review of a genre stands. */
export interface ReviewState {
  /** Changes whenever the rest does, whichever process made the change. */
  state: string;
  settled: ReadonlyMap<Unit, Standing>;
  /** Drawn for a random sample but not judged yet, in reading order, with the sample's name. */
  awaiting: ReadonlyMap<Unit, string>;
  /** How many the samples have drawn in all. */
  drawn: number;
}

interface Kept extends ReviewState {
  settled: Map<Unit, Standing>;
  lastLabel: number;
}

const DRAWN = "samples CROSS JOIN sample_units ON sample = key WHERE genre = ?";
/** With more new labels than this, it is quicker to settle all of them again than item by item. */
const FEW_LABELS = 500;

/** Every list and queue asks, so it is kept, and brought up to date with what any process has stored since. */
export function reviewState(project: Project, genre: Genre): ReviewState {
  const { database } = project;
  const revision = labelsRevision(project, genre);
  const { kept, keep } = memo<Kept>(project, ["review", genre.key], revision, "memory");
  const state = `${labelsState(project, genre)} ${database.value(`SELECT count(*) FROM ${DRAWN}`, genre.key)}`;
  if (kept?.state === state) return kept;
  const lastLabel = database.value<number>("SELECT max(key) FROM all_labels") ?? 0;
  const settled =
    kept && lastLabel - kept.lastLabel <= FEW_LABELS ? settleNew(project, genre, kept) : standings(project, genre);
  const drawn = new Map(
    listSamples(project, genre).flatMap(({ name, drawn }) => drawn.map(({ unit }): [Unit, string] => [unit, name])),
  );
  const awaiting = new Map([...drawn].filter(([unit]) => !settled.has(unit)));
  return keep({ state, settled, awaiting, drawn: drawn.size, lastLabel });
}

function settleNew(project: Project, genre: Genre, { settled, lastLabel }: Kept): Map<Unit, Standing> {
  const touched = project.database.gather<number>(
    "DISTINCT item",
    "labels WHERE key > ? AND +genre = ?",
    lastLabel,
    genre.key,
  );
  for (const item of touched) {
    const history = labelHistory(project, genre, item);
    const now = settleUnits(history);
    for (const unit of history.flatMap(unitsOf)) if (!now.has(unit)) settled.delete(unit);
    for (const [unit, standing] of now) settled.set(unit, standing);
  }
  return settled;
}

export function opinionOf(standing: Standing | undefined, annotator: string): Verdict | undefined {
  return standing?.opinions.findLast((label) => label.annotator === annotator && !label.isFromElsewhere)?.verdict as
    | Verdict
    | undefined;
}

/** Everyone who has given a verdict, in any genre. */
export function annotatorNames(project: Project): string[] {
  return project.database.gather(
    "annotator",
    "(SELECT DISTINCT annotator FROM all_labels WHERE NOT hidden) ORDER BY annotator",
  );
}
