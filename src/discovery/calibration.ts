import type { Origin } from "../labels/label.ts";
import type { Outcome } from "../learners/metrics.ts";
import { type Curve, fitCurve } from "../learners/platt.ts";
import { countWanted, type Grouped } from "../learners/splits.ts";
import { crossValidate, FOLDS, scarcest } from "./cross-validation.ts";
import type { Example, Learner, TrainingOptions } from "./method.ts";

type Sourced = { wanted: boolean; origin: Origin };

const NEEDS = { drawn: 50, drawnOfEachKind: 3, ofEachKind: 10 };
// With this many of each kind the random sample can give the slope too, free of whatever a search favours.
const ENOUGH_ALONE = 25;
// Beyond this, half the labels train much the same model as all, and two folds cost one more training, not four.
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

export async function scoresToCalibrate<T extends Example & Grouped>(
  learner: Learner,
  examples: readonly T[],
  options: TrainingOptions,
): Promise<(T & Outcome)[][] | undefined> {
  if (scarcest(examples) < FOLDS) return undefined;
  return crossValidate(learner, examples, options, examples.length > MANY_LABELS ? 2 : FOLDS);
}
