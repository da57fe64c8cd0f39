// Learns from a few labelled rows and many unlabelled ones, most of which are not wanted.

import { countBelow } from "../basics/order.ts";
import { mean, median } from "./metrics.ts";
import { firstWeights, fitRidge, type RidgeFit, type RidgeProblem } from "./ridge.ts";
import { NARROW, type SparseRows } from "./sparse-rows.ts";
import { bestThreshold, deviationOf } from "./threshold.ts";

const WANTED = { target: 1, cost: 3 };
const UNWANTED = { target: -0.2, cost: 1 };
/** What the unlabelled rows cost together, and the most that one may. */
const POOL_COST = { all: 300, each: 0.2 };
/** The share of the pool that may be wanted: some more than is estimated, but never most. */
const DOUBTED = { least: 0.03, most: 0.5 };

/** The first lane learns from every example. Each of the others leaves out a third, to see how strangers score. */
const FOLDS = NARROW - 1;

/**
 * Weights and a bias that score wanted rows above 0. `labels` has true, false or undefined for each row.
 * A first fit takes all unlabelled rows as weak counterexamples. The second lets go of those that look wanted: few
 * where held-out examples outrank nearly the whole pool, many where the genre is common.
 */
export function learnFromFewExamples(
  rows: SparseRows,
  labels: readonly (boolean | undefined)[],
): { weights: Float32Array; bias: number } {
  const [wanted, unwanted, pool] = [true, false, undefined].map((kind) =>
    labels.flatMap((label, row) => (label === kind ? row : [])),
  );
  const poolCost = Math.min(POOL_COST.each, POOL_COST.all / pool.length);
  const problem = (costOf: (row: number, lane: number) => number): RidgeProblem => {
    const [targets, costs] = [0, 0].map(() => new Float32Array(labels.length * NARROW));
    for (let lane = 0; lane < NARROW; lane++) {
      for (const [examples, { target, cost }] of [[wanted, WANTED] as const, [unwanted, UNWANTED] as const]) {
        examples.forEach((row, at) => {
          targets[row * NARROW + lane] = target;
          costs[row * NARROW + lane] = lane === laneWithout(at) ? 0 : cost;
        });
      }
      for (const row of pool) costs[row * NARROW + lane] = costOf(row, lane);
    }
    return { targets, costs };
  };

  const first = fitRidge(
    rows,
    problem(() => poolCost / 2),
    { tolerance: 0.15, mostSteps: 4 },
  );
  const shareAbove = poolRanks(first, pool);
  const heldOut = wanted.length > 1 ? wanted.map((row, at) => shareAbove(row, laneWithout(at))) : [0];
  const doubted = Math.min(DOUBTED.least + 2 * median(heldOut), DOUBTED.most);
  const trusted = (row: number, lane: number): number => poolCost / (1 + (doubted / shareAbove(row, lane)) ** 2);
  const second = fitRidge(rows, problem(trusted), { tolerance: 0.05, mostSteps: 8 }, first);
  const { weights, bias } = firstWeights(rows, second);
  return { weights, bias: bias - threshold(second, wanted, unwanted, pool) };
}

function laneWithout(example: number): number {
  return 1 + (example % FOLDS);
}

/** A function that gives the share of the pool that outscores a row. */
function poolRanks({ fitted }: RidgeFit, pool: readonly number[]): (row: number, lane: number) => number {
  const sorted = Array.from({ length: NARROW }, (_, lane) =>
    Float32Array.from(pool, (row) => fitted[row * NARROW + lane]).sort(),
  );
  return (row, lane) => (pool.length - countBelow(sorted[lane], fitted[row * NARROW + lane]) + 0.5) / (pool.length + 1);
}

/** Without enough counterexamples the pool stands in for them, as if it had as many rows as are wanted. */
function threshold({ fitted }: RidgeFit, wanted: number[], unwanted: number[], pool: number[]): number {
  // With fewer examples, a lane scores the whole pool lower than the first lane does.
  const levels = Array.from({ length: NARROW }, (_, lane) => mean(pool.map((row) => fitted[row * NARROW + lane])) || 0);
  const heldOut = (rows: number[]): number[] =>
    rows.map((row, at) => fitted[row * NARROW + laneWithout(at)] + levels[0] - levels[laneWithout(at)]);
  const hasEnough = unwanted.length >= FOLDS;
  const others = hasEnough ? heldOut(unwanted) : [...heldOut(unwanted), ...heldOut(pool)];
  if (others.length === 0) return 0;
  if (wanted.length < 2) return Math.min(mean(others) + 2 * deviationOf(others), WANTED.target / 2);
  return bestThreshold(heldOut(wanted), others, hasEnough ? 1 : wanted.length / others.length);
}
