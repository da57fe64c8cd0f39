import type { Outcome } from "../learners/metrics.ts";
import { countWanted, folds, type Grouped, groupsOf, type Split } from "../learners/splits.ts";
import type { Example, Learner, TrainingOptions } from "./method.ts";

export const FOLDS = 5;

/** How many groups hold an example of the rarer kind. Editions of one work count once. */
export function scarcest(examples: readonly Grouped[]): number {
  const groups = groupsOf(examples);
  const wanted = groups.filter((members) => countWanted(members) > 0).length;
  return Math.min(wanted, groups.filter((members) => countWanted(members) < members.length).length);
}

/** Trains on one side of a split and scores the other. Units that cannot be scored are left out. */
export async function testOn<T extends Example>(
  learner: Learner,
  { training, test }: Split<T>,
  options: TrainingOptions,
): Promise<(T & Outcome)[]> {
  if (test.length === 0) return [];
  const model = await learner.train(training, options);
  const scores = await model.score(test.map(({ unit }) => unit));
  return test.map((example, at) => ({ ...example, score: scores[at] })).filter(({ score }) => !Number.isNaN(score));
}

/** A score for each example from a model that saw neither it nor its group, fold by fold. */
export function crossValidate<T extends Example & Grouped>(
  learner: Learner,
  examples: readonly T[],
  options: TrainingOptions,
  count: number = FOLDS,
): Promise<(T & Outcome)[][]> {
  return Promise.all(folds(examples, count, options.seed).map((split) => testOn(learner, split, options)));
}
