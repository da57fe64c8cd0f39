import type { Task } from "../basics/task.ts";
import { memo } from "../cache/memo.ts";
import type { Genre } from "../labels/genres.ts";
import { labelsState } from "../labels/state.ts";
import type { Outcome } from "../learners/metrics.ts";
import { countWanted, folds, type Grouped, groupsOf, holdOut, type Split } from "../learners/splits.ts";
import { evidenceOf } from "../models/evidence.ts";
import type { Example, Learner, TrainingOptions } from "../models/method.ts";
import type { Project } from "../project/project.ts";
import type { Unit } from "../units/unit-kinds.ts";
import { unitKindOf } from "../units/unit-kinds.ts";
import type { LabelledExample } from "./training-set.ts";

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

/** Gives each example the group that no split may part, by the catalogue alone: a work's editions, or an issue's pages. */
export function withCatalogueGroups<T extends Example>(
  project: Project,
  genre: Genre,
  examples: readonly T[],
): (T & Grouped)[] {
  const units = examples.map(({ unit }) => unit);
  const groups = unitKindOf(genre).groups(project, units);
  return examples.map((example, at) => ({ ...example, group: groups[at] }));
}

/** Like `withCatalogueGroups`, but also finds the editions that only their texts give away. */
export async function withGroups<T extends Example>(
  project: Project,
  genre: Genre,
  examples: readonly T[],
  task: Task = {},
): Promise<(T & Grouped)[]> {
  const units = examples.map(({ unit }) => unit);
  const groups = await evidenceOf(genre).groupsByContent?.(project, units, task);
  return groups
    ? examples.map((example, at) => ({ ...example, group: groups[at] }))
    : withCatalogueGroups(project, genre, examples);
}

/** One stratum's labels, ready to be split. */
export interface Trial {
  stratum: string;
  examples: (LabelledExample & Grouped)[];
  pool: Unit[];
}

export type Tested = LabelledExample & Grouped & Outcome;

/** The scores of five folds of three quarters of the labels, or of the other quarter. They are worked out once. */
export async function testedScores(
  project: Project,
  genre: Genre,
  { stratum, examples, pool }: Trial,
  { model, learner }: { model: string; learner: Learner },
  { part, seed }: { part: "cross-validation" | "held-out"; seed: number },
): Promise<Tested[]> {
  const basis = [examples, pool, learner.features, seed, labelsState(project, genre)];
  const { kept, keep } = memo<Tested[]>(project, [genre.key, part, model, stratum], basis);
  if (kept) return kept;
  const split = holdOut(examples, seed);
  if (part === "held-out") return keep(await testOn(learner, split, { pool, seed }));
  return keep((await crossValidate(learner, split.training, { pool, seed })).flat());
}
