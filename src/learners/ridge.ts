import { centred, columnProduct, NARROW, type SparseRows } from "./sparse-rows.ts";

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
  // A row that costs nothing keeps a factor of zero.
  const slack = costs.map((cost) => (cost > 0 ? 1 / cost : 0));
  const damping = costs.map((cost) => cost / (1 + cost * ROW_SCALE));
  const residual = targets.map((target, at) => target - fitted[at] - slack[at] * factors[at]);
  const direction = new Float32Array(targets.length);
  const sizes = (vector: Float32Array): number[] =>
    laneProducts(
      vector,
      vector.map((value, at) => value * damping[at]),
    );
  const enough = sizes(targets).map((size) => size * tolerance ** 2);
  let previous = enough.map(() => 0);
  for (let step = 0; step < mostSteps; step++) {
    const left = sizes(residual);
    if (left.every((size, lane) => size <= enough[lane])) break;
    const kept = left.map((size, lane) => ratio(size, previous[lane]));
    for (let at = 0; at < direction.length; at++) {
      direction[at] = residual[at] * damping[at] + kept[at % NARROW] * direction[at];
    }
    const change = predict(rows, direction);
    const image = change.map((value, at) => value + slack[at] * direction[at]);
    const strides = laneProducts(direction, image).map((curvature, lane) => ratio(left[lane], curvature));
    for (let at = 0; at < direction.length; at++) {
      factors[at] += strides[at % NARROW] * direction[at];
      fitted[at] += strides[at % NARROW] * change[at];
      residual[at] -= strides[at % NARROW] * image[at];
    }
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

function predict(rows: SparseRows, factors: Float32Array): Float32Array {
  const sums = new Float64Array(NARROW);
  for (let at = 0; at < factors.length; at++) sums[at % NARROW] += factors[at];
  return rows.centredGram(factors, NARROW).map((value, at) => value + INTERCEPT_SCALE * sums[at % NARROW]);
}

function laneProducts(one: Float32Array, other: Float32Array): number[] {
  return Array.from({ length: NARROW }, (_, lane) => columnProduct(one, lane, other, lane, NARROW));
}

function ratio(numerator: number, denominator: number): number {
  return denominator > 1e-20 ? numerator / denominator : 0;
}
