import { GleanerError } from "../basics/errors.ts";
import type { Task } from "../basics/task.ts";
import type { Filter } from "../catalogue/filter.ts";
import type { Genre } from "../labels/genres.ts";
import { countWanted, groupsOf } from "../learners/splits.ts";
import type { Project } from "../project/project.ts";
import type { Trial } from "../ranking/cross-validation.ts";
import { FOLDS, scarcest, withGroups } from "../ranking/cross-validation.ts";
import { splitByStratum, trainingSet } from "../ranking/training-set.ts";
import { unitKindOf } from "../units/unit-kinds.ts";
import { rankableUnits } from "../units/units.ts";

/** A filter narrows the labels that are learned from and tested on. */
export interface TrialOptions extends Filter {
  by?: string;
  seed?: number;
}

export class TooFewToTest extends GleanerError {}

function whyTooFew(genre: Genre, { examples }: Trial): string {
  const wanted = countWanted(examples);
  const groups = groupsOf(examples).length;
  const among = groups < examples.length ? `, in ${groups} distinct ${unitKindOf(genre).groupNoun}` : "";
  return `${wanted} wanted and ${examples.length - wanted} unwanted${among}`;
}

/** The strata that have labels enough to test a model on. The others are named. */
export async function trialsOf(project: Project, genre: Genre, options: TrialOptions, task: Task): Promise<Trial[]> {
  const set = trainingSet(project, genre, rankableUnits(project, genre, options));
  const trials: Trial[] = [];
  for (const [stratum, { examples, pool }] of splitByStratum(project, genre, set, options.by)) {
    if (examples.length > 0) trials.push({ stratum, examples: await withGroups(project, genre, examples, task), pool });
  }
  const enough = trials.filter(({ examples }) => scarcest(examples) >= FOLDS);
  const tooFew = trials.filter((trial) => !enough.includes(trial));
  const need = `Testing a model takes ${FOLDS} distinct examples of each kind`;
  if (enough.length === 0) {
    const has = options.by
      ? `no ${options.by} has that many`
      : `there are ${trials[0] ? whyTooFew(genre, trials[0]) : "none"}`;
    throw new TooFewToTest(`${need}, but ${has}. Label more${options.by ? ", or leave out --by" : ""}.`);
  }
  const named = tooFew.map((trial) => `${trial.stratum} (${whyTooFew(genre, trial)})`);
  if (named.length > 0) task.onNotice?.(`${need}, so these are left out: ${named.join(", ")}.`);
  return enough;
}

/** A function that waits for one of `total` pieces of work and reports it as progress. */
export function counting(step: string, total: number, task: Task): <Result>(work: Promise<Result>) => Promise<Result> {
  let done = 0;
  return async (work) => {
    const result = await work;
    task.signal?.throwIfAborted();
    task.onProgress?.({ step, done: ++done, total });
    return result;
  };
}
