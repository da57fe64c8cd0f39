// Learns from a few labelled rows and many unlabelled ones, most of which are not wanted.

import { countBelow } from "../basics/order.ts";
import { mean, median } from "./metrics.ts";
import { firstWeights, fitRidge, type RidgeFit, type RidgeProblem } from "./ridge.ts";
import { NARROW, type SparseRows } from "./sparse-rows.ts";
import { bestThreshold, deviationOf } from "./threshold.ts";

/**
 * Each example's cost is halved once its kind has `halvedBy` of them. In a long review most counterexamples are near
 * misses, which at full cost would cancel all that they share with the genre.
 */
const WANTED = { target: 1, cost: 2, halvedBy: 300 };
const UNWANTED = { target: -0.3, cost: 0.7, halvedBy: 22 };
/** What the unlabelled rows cost together, and the most that one may. That too is halved by so many counterexamples. */
const POOL_COST = { all: 225, each: 0.15, halvedBy: 150 };
/** The share of the pool that may be wanted: some more than is estimated, but never most. */
const DOUBTED = { least: 0.03, most: 0.5 };
/** Rows with fewer entries are alike more by accident, so all costs shrink. */
const FULL_ROW = { entries: 900, power: 1.3 };
/** They are halved, too, if this share of the other rows outscores the median wanted one. */
const MIXED = { halving: 0.08, leastFactor: 0.3 };
/** How much more a column may weigh, by the log of its excess among the wanted, and the rows added against chance. */
const FAVOUR = { gain: 2, addedRows: 2 };

/** The first lane learns from every example. Each of the others leaves out a third, to see how strangers score. */
const FOLDS = NARROW - 1;

export interface Learned {
  /** With the bias, they score wanted rows above 0. */
  weights: Float32Array;
  bias: number;
  /** Each row's score. That of a labelled row is from a fit that left it out. */
  scores: Float32Array;
  /** The share of the pool that outscores the median wanted row, when that is left out. */
  overlap: number;
  /** For each column: how many wanted rows have it, and how many would by chance. */
  holders: { wanted: Float32Array; expected: Float32Array };
}

/**
 * `labels` has true, false or undefined for each row. A first fit takes all unlabelled rows as weak counterexamples. The
 * second lets go of those that look wanted: few where held-out examples outrank nearly the whole pool, many where the
 * genre is common.
 */
export function learnFromFewExamples(rows: SparseRows, labels: readonly (boolean | undefined)[]): Learned {
  const [wanted, unwanted, pool] = [true, false, undefined].map((kind) =>
    labels.flatMap((label, row) => (label === kind ? row : [])),
  );
  const holders = favourColumnsOf(rows, wanted);
  const poolCost = Math.min(POOL_COST.each, POOL_COST.all / pool.length) / (1 + unwanted.length / POOL_COST.halvedBy);
  const problem = (closeness: number, costOf: (row: number, lane: number) => number): RidgeProblem => {
    const [targets, costs] = [0, 0].map(() => new Float32Array(labels.length * NARROW));
    for (let lane = 0; lane < NARROW; lane++) {
      for (const [examples, { target, cost, halvedBy }] of [[wanted, WANTED] as const, [unwanted, UNWANTED] as const]) {
        const each = (closeness * cost) / (1 + examples.length / halvedBy);
        examples.forEach((row, at) => {
          targets[row * NARROW + lane] = target;
          costs[row * NARROW + lane] = lane === laneWithout(at) ? 0 : each;
        });
      }
      for (const row of pool) costs[row * NARROW + lane] = closeness * costOf(row, lane);
    }
    return { targets, costs };
  };

  const fullness = Math.min(1, rows.meanEntries / FULL_ROW.entries) ** FULL_ROW.power;
  const first = fitRidge(
    rows,
    problem(fullness, () => poolCost / 2),
    { tolerance: 0.15, mostSteps: 4 },
  );
  const shareAbove = poolRanks(first, pool);
  const overlap = wanted.length > 1 ? median(wanted.map((row, at) => shareAbove(row, laneWithout(at)))) : 0;
  const doubted = Math.min(DOUBTED.least + 2 * overlap, DOUBTED.most);
  const trusted = (row: number, lane: number): number => poolCost / (1 + (doubted / shareAbove(row, lane)) ** 2);
  const closeness =
    fullness * distinctness(unseenScores(first, [wanted, unwanted], pool), wanted, [...unwanted, ...pool]);
  const second = fitRidge(rows, problem(closeness, trusted), { tolerance: 0.05, mostSteps: 8 }, first);
  const { weights, bias } = firstWeights(rows, second);
  const scores = unseenScores(second, [wanted, unwanted], pool);
  const least = threshold(scores, { wanted, unwanted, pool }, second);
  return { weights, bias: bias - least, scores: scores.map((score) => score - least), overlap, holders };
}

function laneWithout(example: number): number {
  return 1 + (example % FOLDS);
}

/** 1 where held-out wanted rows stand clear of the others, and less the more they mix with them. */
function distinctness(scores: Float32Array, wanted: readonly number[], others: readonly number[]): number {
  if (wanted.length < 2) return 1;
  const middle = median(wanted.map((row) => scores[row]));
  const mixed = others.filter((row) => scores[row] > middle).length / scores.length;
  return Math.max(MIXED.leastFactor, 1 / (1 + (mixed / MIXED.halving) ** 2));
}

/** Lets a column weigh more, the more wanted rows have it than chance would give. No lane looks at what it left out. */
function favourColumnsOf(rows: SparseRows, wanted: readonly number[]): Learned["holders"] {
  // One pass counts all rows in the first lane, and in each other lane the wanted rows that it leaves out.
  const factors = new Float32Array(rows.count * NARROW);
  for (let row = 0; row < rows.count; row++) factors[row * NARROW] = 1;
  const shares = new Float32Array(NARROW).fill(wanted.length / rows.count);
  wanted.forEach((row, at) => {
    factors[row * NARROW + laneWithout(at)] = 1;
    shares[laneWithout(at)] -= 1 / rows.count;
  });
  const scales = rows.countHolders(factors);
  const [inWanted, expected] = [0, 0].map(() => new Float32Array(scales.length / NARROW));
  const { gain, addedRows } = FAVOUR;
  for (let column = 0, at = 0; column < expected.length; column++) {
    const inAll = scales[at];
    inWanted[column] = scales[at + 1] + scales[at + 2] + scales[at + 3];
    expected[column] = inAll * shares[0];
    scales[at] = 0;
    for (let lane = 0; lane < NARROW; lane++, at++) {
      const seen = inWanted[column] - scales[at] + addedRows;
      const byChance = inAll * shares[lane] + addedRows;
      scales[at] = seen > byChance ? 1 + gain * Math.log(seen / byChance) : 1;
    }
  }
  rows.scaleColumns(scales);
  return { wanted: inWanted, expected };
}

/** A function that gives the share of the pool that outscores a row. */
function poolRanks({ fitted }: RidgeFit, pool: readonly number[]): (row: number, lane: number) => number {
  const sorted = Array.from({ length: NARROW }, (_, lane) =>
    Float32Array.from(pool, (row) => fitted[row * NARROW + lane]).sort(),
  );
  return (row, lane) => (pool.length - countBelow(sorted[lane], fitted[row * NARROW + lane]) + 0.5) / (pool.length + 1);
}

/** Each example's score from the lane that left it out, and the first lane's for the pool. */
function unseenScores({ fitted }: RidgeFit, examples: readonly number[][], pool: readonly number[]): Float32Array {
  // With fewer examples, a lane scores the whole pool lower than the first lane does.
  const levels = Array.from({ length: NARROW }, (_, lane) => mean(pool.map((row) => fitted[row * NARROW + lane])) || 0);
  const scores = new Float32Array(fitted.length / NARROW).map((_, row) => fitted[row * NARROW]);
  for (const rows of examples) {
    rows.forEach((row, at) => {
      scores[row] = fitted[row * NARROW + laneWithout(at)] + levels[0] - levels[laneWithout(at)];
    });
  }
  return scores;
}

/** Without enough counterexamples the pool stands in for them, as if it had as many rows as are wanted. */
function threshold(
  scores: Float32Array,
  { wanted, unwanted, pool }: Record<"wanted" | "unwanted" | "pool", number[]>,
  { fitted }: RidgeFit,
): number {
  const hasEnough = unwanted.length >= FOLDS;
  const others = (hasEnough ? unwanted : [...unwanted, ...pool]).map((row) => scores[row]);
  if (others.length === 0) return 0;
  if (wanted.length < 2) return Math.min(mean(others) + 2 * deviationOf(others), fitted[wanted[0] * NARROW] / 2);
  const own = wanted.map((row) => scores[row]);
  return bestThreshold(own, others, hasEnough ? 1 : wanted.length / others.length);
}
