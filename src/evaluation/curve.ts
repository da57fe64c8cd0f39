import type { Task } from "../basics/task.ts";
import { memo } from "../cache/memo.ts";
import { genreNamed } from "../labels/genres.ts";
import { labelsState } from "../labels/state.ts";
import { averagePrecision, confusion, f1, mean, type Outcome, variance } from "../learners/metrics.ts";
import { DEFAULT_SEED, seededRandom } from "../learners/random.ts";
import { countWanted, drawExamples, type Grouped, type Split } from "../learners/splits.ts";
import { evidenceOf, methodNamed } from "../models/evidence.ts";
import type { Project } from "../project/project.ts";
import { testOn } from "../ranking/cross-validation.ts";
import { counting, TooFewToTest, type TrialOptions, trialsOf } from "./trials.ts";

const PAPER_SIZES = [5, 10, 15, 20, 25, 30, 50, 100];
export const DRAWS = 5;

export interface CurveOptions extends TrialOptions {
  /** By default the paper's perceptron for text, and the default model for images. */
  model?: string;
  /** Examples of each kind to learn from. */
  sizes?: readonly number[];
}

export interface CurvePoint {
  stratum: string;
  model: string;
  /** Of each kind. */
  examples: number;
  /** The mean over the draws, tested on the remaining labels as though they had the balance of all. */
  f1: number;
  variance: number;
  ap: number;
}

function isFilled({ training, test }: Split<Grouped>, size: number): boolean {
  return training.length === 2 * size && countWanted(test) > 0 && countWanted(test) < test.length;
}

const odds = (examples: readonly { wanted: boolean }[]): number =>
  countWanted(examples) / (examples.length - countWanted(examples));

/** Larger draws leave the rarer kind rarer still, which alone would bend the curve down. Weights undo that. */
function figuresAtOdds(outcomes: readonly Outcome[], oddsOfAll: number): { f1: number; ap: number } {
  const weight = odds(outcomes) / oddsOfAll;
  const weighted = outcomes.map((outcome) => (outcome.wanted ? outcome : { ...outcome, weight }));
  return { f1: f1(confusion(weighted)), ap: averagePrecision(weighted) };
}

/** Quality against the number of examples. Sizes that the labels cannot fill are left out and named. */
export async function curve(
  project: Project,
  genreName: string,
  options: CurveOptions = {},
  task: Task = {},
): Promise<CurvePoint[]> {
  const genre = genreNamed(project, genreName);
  const method = methodNamed(genre, options.model ?? evidenceOf(genre).curveMethod);
  const learner = await method.open(project, genre, task);
  const sizes = [...new Set(options.sizes ?? PAPER_SIZES)].sort((a, b) => a - b);
  const random = seededRandom(options.seed ?? DEFAULT_SEED);
  const seeds = Array.from({ length: DRAWS }, () => Math.floor(random() * 2 ** 31));
  const planned = (await trialsOf(project, genre, options, task)).flatMap((trial) => {
    const drawn = sizes.map((size) => ({
      size,
      splits: seeds.map((seed) => drawExamples(trial.examples, size, seed)),
    }));
    const filled = drawn.filter(({ size, splits }) => splits.every((split) => isFilled(split, size)));
    const unfilled = drawn.filter((step) => !filled.includes(step)).map(({ size }) => size);
    const where = options.by ? ` in ${trial.stratum}` : "";
    if (unfilled.length > 0) {
      task.onNotice?.(`Too few labels${where} for these sizes, which are left out: ${unfilled.join(", ")}.`);
    }
    return filled.map((step) => ({ ...trial, ...step }));
  });
  if (planned.length === 0) {
    throw new TooFewToTest(`A curve needs more than ${sizes[0]} distinct examples of each kind. Label more.`);
  }
  const counted = counting("Drawing the curve", planned.length, task);
  const points = planned.map(async ({ stratum, examples, pool, size, splits }) => {
    const basis = [examples, pool, learner.features, seeds, labelsState(project, genre)];
    const { kept, keep } = memo<CurvePoint>(project, [genre.key, "curve", method.name, stratum, size], basis);
    if (kept) return kept;
    const draws = await Promise.all(splits.map((split, at) => testOn(learner, split, { pool, seed: seeds[at] })));
    const figures = draws.map((outcomes) => figuresAtOdds(outcomes, odds(examples)));
    const scores = figures.map((figure) => figure.f1);
    const ap = mean(figures.map((figure) => figure.ap));
    return keep({ stratum, model: method.name, examples: size, f1: mean(scores), variance: variance(scores), ap });
  });
  return Promise.all(points.map(counted));
}
