import { centred, NARROW, type SparseRows } from "./sparse-rows.ts";

/** Each array has four numbers for each row: four regressions are fitted in the time of one. */
export interface RidgeProblem {
  targets: Float32Array;
  /** What each squared error costs, against the squared length of the weights. */
  costs: Float32Array;
}

export interface RidgeFit {
  /** The weights are the sum of the centred rows times these. */
  factors: Float32Array;
  fitted: Float32Array;
}

const INTERCEPT_SCALE = 2;
const ROW_SCALE = 1.5;

/**
 * Weighted ridge regression in its dual form, by preconditioned conjugate gradients. It stops once the residual has
 * shrunk to `tolerance` of the targets, or after `mostSteps`. `from` is the fit of a similar problem.
 */
export function fitRidge(
  rows: SparseRows,
  { targets, costs }: RidgeProblem,
  { tolerance, mostSteps }: { tolerance: number; mostSteps: number },
  from?: RidgeFit,
): RidgeFit {
  const factors = from?.factors.slice() ?? new Float32Array(targets.length);
  const fitted = from?.fitted.slice() ?? new Float32Array(targets.length);
  const [slack, damping, residual, direction, image] = [0, 0, 0, 0, 0].map(() => new Float32Array(targets.length));
  // A row that costs nothing keeps a factor of zero.
  for (let at = 0; at < costs.length; at++) {
    slack[at] = costs[at] > 0 ? 1 / costs[at] : 0;
    damping[at] = costs[at] / (1 + costs[at] * ROW_SCALE);
    residual[at] = targets[at] - fitted[at] - slack[at] * factors[at];
  }
  const ones = new Float32Array(targets.length).fill(1);
  const enough = laneSums(targets, targets, damping).map((size) => size * tolerance ** 2);
  let previous: Float64Array = new Float64Array(NARROW);
  for (let step = 0; step < mostSteps; step++) {
    const left = laneSums(residual, residual, damping);
    if (left.every((size, lane) => size <= enough[lane])) break;
    combine(direction, ratios(left, previous), direction, damping, residual);
    const change = rows.centredGram(direction, NARROW);
    combine(
      change,
      laneSums(direction, ones, ones).map((sum) => sum * INTERCEPT_SCALE),
      ones,
      ones,
      change,
    );
    combine(image, new Float64Array(NARROW).fill(1), change, slack, direction);
    const strides = ratios(left, laneSums(direction, image, ones));
    combine(factors, strides, direction, ones, factors);
    combine(fitted, strides, change, ones, fitted);
    combine(
      residual,
      strides.map((stride) => -stride),
      image,
      ones,
      residual,
    );
    previous = left;
  }
  return { factors, fitted };
}

/** The first regression's weight for each column, and the intercept that goes with them. */
export function firstWeights(rows: SparseRows, { factors, fitted }: RidgeFit): { weights: Float32Array; bias: number } {
  rows.combine(centred(factors, NARROW), NARROW);
  const bias = fitted[0] - rows.times(NARROW)[0];
  const matrix = rows.matrix(NARROW);
  return { weights: new Float32Array(matrix.length / NARROW).map((_, column) => matrix[column * NARROW]), bias };
}

/** `result = perLane · one + scales · other`, element by element. */
function combine(
  result: Float32Array,
  perLane: Float64Array,
  one: Float32Array,
  scales: Float32Array,
  other: Float32Array,
): void {
  for (let at = 0; at < result.length; at++) result[at] = perLane[at % NARROW] * one[at] + scales[at] * other[at];
}

function laneSums(one: Float32Array, other: Float32Array, scales: Float32Array): Float64Array {
  const sums = new Float64Array(NARROW);
  for (let at = 0; at < one.length; at++) sums[at % NARROW] += one[at] * other[at] * scales[at];
  return sums;
}

function ratios(numerators: Float64Array, denominators: Float64Array): Float64Array {
  return numerators.map((numerator, lane) => (denominators[lane] > 1e-20 ? numerator / denominators[lane] : 0));
}
