import { isAmong } from "../basics/collections.ts";
import { WHOLE } from "../catalogue/columns.ts";
import { pageSpans } from "../catalogue/page-ranges.ts";
import type { Genre } from "../labels/genres.ts";
import { isWanted, type Origin } from "../labels/label.ts";
import { reviewState } from "../labels/review-state.ts";
import { isDecided, type Standing } from "../labels/verdicts.ts";
import { countWanted } from "../learners/splits.ts";
import type { Example } from "../models/method.ts";
import type { Project } from "../project/project.ts";
import { groupByStratum, rankableUnits, type Unit } from "../units/units.ts";
import type { StartingText } from "./starting-text.ts";

export interface LabelledExample extends Example {
  origin: Origin;
}

/** Both lists are in the order of the units' ids. */
export interface TrainingSet {
  /** Units with a settled verdict. Conflicts and "unsure" are in neither list. */
  examples: LabelledExample[];
  /** Units that nobody has judged. */
  pool: Unit[];
  /** Names the project's labels that it was made from. Models trained on a set that has it are cached. */
  state?: string;
  start?: StartingText;
}

/** A caller that retrains often can keep `units`, which change only with an import. */
export function trainingSet(
  project: Project,
  genre: Genre,
  units: readonly Unit[] = rankableUnits(project, genre),
): TrainingSet {
  const { settled } = reviewState(project, genre);
  const set: TrainingSet = { examples: [], pool: [] };
  const isJudged = isAmong([...settled.keys()]);
  for (const unit of units) {
    const standing = isJudged(unit) && settled.get(unit);
    if (!standing) set.pool.push(unit);
    else if (isDecided(standing)) {
      const { verdict, first } = standing;
      set.examples.push({ unit, wanted: isWanted(verdict), origin: first.origin, ...markedPart(standing) });
    }
  }
  return set;
}

function markedPart({ verdict, labels }: Standing): Pick<Example, "marked"> | undefined {
  if (!isWanted(verdict) || labels.every(({ pageRange }) => !pageRange)) return undefined;
  const spans = labels.flatMap((label) => (isWanted(label.verdict) ? pageSpans(label.pageRange) : []));
  return { marked: spans.map(([firstPage, lastPage]) => ({ firstPage, lastPage })) };
}

/** One set for each stratum that has any unit, in order. Without `by` there is one. */
export function splitByStratum(
  project: Project,
  genre: Genre,
  set: TrainingSet,
  by: string | undefined,
): Map<string, TrainingSet> {
  if (by === undefined) return new Map([[WHOLE, set]]);
  const examples = new Map(set.examples.map((example) => [example.unit, example]));
  const strata = groupByStratum(project, genre, [...examples.keys(), ...set.pool], by);
  return new Map(
    [...strata].map(([stratum, units]) => [
      stratum,
      {
        examples: units.flatMap((unit) => examples.get(unit) ?? []),
        pool: units.filter((unit) => !examples.has(unit)),
        state: set.state,
        start: set.start,
      },
    ]),
  );
}

export function countExamples(examples: readonly Example[]): { wanted: number; unwanted: number } {
  const wanted = countWanted(examples);
  return { wanted, unwanted: examples.length - wanted };
}
