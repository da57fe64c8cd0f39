import { memo } from "../cache/memo.ts";
import type { Genre } from "../labels/genres.ts";
import type { Origin } from "../labels/label.ts";
import { labelsState } from "../labels/state.ts";
import type { Outcome } from "../learners/metrics.ts";
import { type Curve, fitCurve, probabilityOf } from "../learners/platt.ts";
import { countWanted } from "../learners/splits.ts";
import type { Learner } from "../models/method.ts";
import type { Project } from "../project/project.ts";
import { crossValidate, FOLDS, scarcest, withCatalogueGroups } from "./cross-validation.ts";
import type { StratumModel } from "./trainer.ts";
import type { TrainingSet } from "./training-set.ts";

type Sourced = { wanted: boolean; origin: Origin };

const NEEDS = { drawn: 50, drawnOfEachKind: 3, ofEachKind: 10 };
// With this many of each kind the random sample can give the slope too, free of whatever a search favours.
const ENOUGH_ALONE = 25;
// Every fold is one more training before `rank` can answer. With many labels, half train much the same model as all.
const CALIBRATION_FOLDS = { usually: 3, withMany: 2 };
const MANY_LABELS = 1000;

export const isFair = ({ origin }: Sourced): boolean => origin === "random";
const rarerKind = (examples: readonly Sourced[]): number =>
  Math.min(countWanted(examples), examples.length - countWanted(examples));

/** Why these labels cannot turn scores into probabilities yet; undefined if they can. */
export function whyUncalibrated(examples: readonly Sourced[]): string | undefined {
  const fair = examples.filter(isFair);
  if (fair.length < NEEDS.drawn || rarerKind(fair) < NEEDS.drawnOfEachKind) {
    return (
      `Probabilities need verdicts on a random sample of ${NEEDS.drawn} or more, ${NEEDS.drawnOfEachKind} of each kind; ` +
      `there are ${fair.length}, ${countWanted(fair)} of them wanted. Draw more with: gleaner sample`
    );
  }
  if (rarerKind(examples) >= NEEDS.ofEachKind) return undefined;
  return `Probabilities need ${NEEDS.ofEachKind} wanted and ${NEEDS.ofEachKind} unwanted verdicts. Label more.`;
}

/** The curve for scores that were given to unseen examples. */
export function curveFor(outcomes: readonly (Outcome & Sourced)[]): Curve {
  const fair = outcomes.filter(isFair);
  return fitCurve(rarerKind(fair) >= ENOUGH_ALONE ? fair : outcomes, fair);
}

/** The examples' scores from models that did not see them, fold by fold; none if the labels cannot calibrate. */
export async function unseenScores(
  project: Project,
  genre: Genre,
  learner: Learner,
  { examples, pool }: TrainingSet,
  seed: number,
): Promise<(Outcome & Sourced)[][]> {
  if (whyUncalibrated(examples)) return [];
  // Ranking reads no text. A drawn book has editions among the labels no more often than one in the pool has.
  const grouped = withCatalogueGroups(project, genre, examples);
  if (scarcest(grouped) < FOLDS) return [];
  const count = CALIBRATION_FOLDS[examples.length > MANY_LABELS ? "withMany" : "usually"];
  return crossValidate(learner, grouped, { pool, seed }, count);
}

/** What turns the scores of a model trained `from` these labels into probabilities, once the labels allow it. */
export async function calibrate(
  project: Project,
  genre: Genre,
  { stratum, borrowed, method, learner, from }: StratumModel,
  seed: number,
): Promise<((score: number) => number) | undefined> {
  if (!from || whyUncalibrated(from.examples)) return undefined;
  const basis = [from.examples, from.pool.length, learner.features, seed, labelsState(project, genre)];
  const { kept, keep } = memo<Curve | false>(project, [genre.key, "calibration", method, borrowed || stratum], basis);
  const outcomes = kept === undefined ? (await unseenScores(project, genre, learner, from, seed)).flat() : [];
  const curve = kept ?? keep(outcomes.length > 0 && curveFor(outcomes));
  return curve ? (score) => probabilityOf(curve, score) : undefined;
}
