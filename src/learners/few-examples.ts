// Learns from a few labelled rows and many unlabelled ones, most of which are not wanted.

import { countBelow } from "../basics/order.ts";
import { mean, median } from "./metrics.ts";
import { firstWeights, fitRidge, type RidgeFit, type RidgeProblem } from "./ridge.ts";
import { NARROW, type SparseRows } from "./sparse-rows.ts";
import { bestThreshold, deviationOf } from "./threshold.ts";
import { T } from "./tune.ts";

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
  const WANTED = { target: 1, cost: T("cw",2), halvedBy: T("wcap",300) };
  const UNWANTED = { target: -T("tu",0.3), cost: T("cu",0.7), halvedBy: T("ucap",22) };
  const POOL_COST = { all: 1500*T("pc",0.15), each: T("pc",0.15), halvedBy: T("pcap",150) };
  const DOUBTED = { least: T("least",0.03), most: T("most",0.5) };
  const [wanted, unwanted, pool] = [true, false, undefined].map((kind) =>
    labels.flatMap((label, row) => (label === kind ? row : [])),
  );
  const holders = favourColumnsOf(rows, wanted);
  const poolCost = Math.min(POOL_COST.each, POOL_COST.all / pool.length) / (1 + unwanted.length / POOL_COST.halvedBy);
  const problem = (firmness: number, costOf: (row: number, lane: number) => number): RidgeProblem => {
    const [targets, costs] = [0, 0].map(() => new Float32Array(labels.length * NARROW));
    for (let lane = 0; lane < NARROW; lane++) {
      for (const [examples, { target, cost, halvedBy }] of [[wanted, WANTED] as const, [unwanted, UNWANTED] as const]) {
        const each = (firmness * cost) / (1 + examples.length / halvedBy) ** T("dpow",1);
        examples.forEach((row, at) => {
          targets[row * NARROW + lane] = target;
          costs[row * NARROW + lane] = lane === laneWithout(at) ? 0 : each;
        });
      }
      for (const row of pool) costs[row * NARROW + lane] = firmness * costOf(row, lane);
    }
    return { targets, costs };
  };

  const first = fitRidge(
    rows,
    problem(1, () => poolCost * T("p1",0.5)),
    { tolerance: 0.15, mostSteps: T("s1",4) },
  );
  const shareAbove = poolRanks(first, pool);
  const overlap = wanted.length > 1 ? median(wanted.map((row, at) => shareAbove(row, laneWithout(at)))) : 0;
  const doubted = Math.min(DOUBTED.least + T("dm",2) * overlap, DOUBTED.most);
  const trusted = (row: number, lane: number): number => poolCost / (1 + (doubted / shareAbove(row, lane)) ** 2);
  const firstScores = unseenScores(first, [wanted, unwanted], pool);
  const middle = median(wanted.map((row) => firstScores[row]));
  const mixed = wanted.length > 1 ? [...unwanted, ...pool].filter((row) => firstScores[row] > middle).length / labels.length : 0;
  const firmness = 1 / (1 + T("soft",70) * mixed);
  const second = fitRidge(rows, problem(firmness, trusted), { tolerance: 0.05, mostSteps: T("s2",8) }, first);
  const { weights, bias } = firstWeights(rows, second);
  const scores = unseenScores(second, [wanted, unwanted], pool);
  const least = threshold(scores, wanted, unwanted, pool, second);
  return { weights, bias: bias - least, scores: scores.map((score) => score - least), overlap, holders };
}

function laneWithout(example: number): number {
  return 1 + (example % FOLDS);
}

/** Lets a column weigh more, the more wanted rows have it than chance would give. No lane looks at what it left out. */
function favourColumnsOf(rows: SparseRows, wanted: readonly number[]): Learned["holders"] {
  const factors = new Float32Array(rows.count * NARROW);
  const shares = new Float32Array(NARROW);
  wanted.forEach((row, at) => {
    for (let lane = 0; lane < NARROW; lane++) {
      factors[row * NARROW + lane] = Number(lane !== laneWithout(at));
      shares[lane] += factors[row * NARROW + lane] / rows.count;
    }
  });
  const inAll = rows.countHolders(new Float32Array(factors.length).fill(1));
  const scales = rows.countHolders(factors);
  const [inWanted, expected] = [0, 0].map(() => new Float32Array(scales.length / NARROW));
  const sm=T("sm",2), nb=T("nb",2);
  for (let column = 0; column < expected.length; column++) {
    inWanted[column] = scales[column * NARROW];
    expected[column] = inAll[column * NARROW] * shares[0];
    for (let lane = 0, at = column * NARROW; lane < NARROW; lane++, at++) {
      const ratio = (scales[at] + sm) / (inAll[at] * shares[lane] + sm);
      scales[at] = ratio > 1 ? 1 + nb * Math.log(ratio) : 1;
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
function threshold(scores: Float32Array, wanted: number[], unwanted: number[], pool: number[], { fitted }: RidgeFit): number {
  const hasEnough = unwanted.length >= FOLDS;
  const others = (hasEnough ? unwanted : [...unwanted, ...pool]).map((row) => scores[row]);
  if (others.length === 0) return 0;
  if (wanted.length < 2) return Math.min(mean(others) + 2 * deviationOf(others), fitted[wanted[0] * NARROW] / 2);
  const own = wanted.map((row) => scores[row]);
  return bestThreshold(own, others, hasEnough ? 1 : wanted.length / others.length);
}
