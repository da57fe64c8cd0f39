import { sigmoid } from "./log-odds.ts";
import { type Outcome, sum } from "./metrics.ts";
import { countWanted } from "./splits.ts";

/** A rising logistic curve from scores to probabilities. */
export interface Curve {
  /** Scores far beyond this are reined in, since those of Bayes run to thousands. */
  spread: number;
  slope: number;
  intercept: number;
}

const BISECTIONS = 30;
const STEEPEST = 200;
const FARTHEST = 400;

const position = (score: number, spread: number): number => Math.asinh(score / spread);

export function probabilityOf({ spread, slope, intercept }: Curve, score: number): number {
  return sigmoid(slope * position(score, spread) + intercept);
}

/** Where a rising function passes zero, or the nearer end. */
function zeroOf(rising: (x: number) => number, low: number, high: number): number {
  for (let step = 0; step < BISECTIONS; step++) {
    if (rising((low + high) / 2) < 0) low = (low + high) / 2;
    else high = (low + high) / 2;
  }
  return (low + high) / 2;
}

/** The intercept at which the probabilities add up to `total`. */
function interceptFor(positions: readonly number[], slope: number, total: number): number {
  const excess = (intercept: number): number => {
    let sum = -total;
    for (let at = 0; at < positions.length; at++) sum += sigmoid(slope * positions[at] + intercept);
    return sum;
  };
  return zeroOf(excess, -FARTHEST, FARTHEST);
}

/**
 * Platt scaling for a mixed set of labels. Picking examples by kind or by score leaves the slope as it is, so `all`
 * give that; only a `fair` sample can give the height of the curve, which is the prevalence.
 */
export function fitCurve(all: readonly Outcome[], fair: readonly Outcome[]): Curve {
  const spread = 3 * all.map(({ score }) => Math.abs(score)).sort((a, b) => a - b)[all.length >> 1] || 1;
  const positionsOf = (outcomes: readonly Outcome[]): number[] => outcomes.map(({ score }) => position(score, spread));
  const positions = positionsOf(all);
  const wanted = countWanted(all);
  // Platt's targets stop short of 0 and 1, so that few and cleanly parted examples do not claim certainty.
  const targets = all.map((outcome) => (outcome.wanted ? (wanted + 1) / (wanted + 2) : 1 / (all.length - wanted + 2)));
  const total = sum(targets);
  const gradient = (slope: number): number => {
    const intercept = interceptFor(positions, slope, total);
    return positions.reduce((rise, x, at) => rise + x * (sigmoid(slope * x + intercept) - targets[at]), 0);
  };
  const slope = zeroOf(gradient, 0, STEEPEST);
  return { spread, slope, intercept: interceptFor(positionsOf(fair), slope, countWanted(fair)) };
}
