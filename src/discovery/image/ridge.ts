import { mean } from "../../learners/metrics.ts";

/** A row of `width` values for each page. */
export interface Sketches {
  width: number;
  values: Int8Array;
}

const PENALTY = 2000;
const SWEEPS = 40;

/** Fits a ridge regression of `targets` on the `known` rows, by coordinate descent, and predicts every row. */
export function fitRidge(
  { width, values }: Sketches,
  known: readonly number[],
  targets: readonly number[],
): Float64Array {
  const raw = Array.from({ length: width }, (_, column) => known.map((row) => values[row * width + column]));
  const centres = raw.map(mean);
  const columns = raw.map((column, at) => Float64Array.from(column, (value) => value - centres[at]));
  const squares = columns.map((column) => column.reduce((sum, value) => sum + value * value, PENALTY));
  const centre = mean(targets);
  const residuals = Float64Array.from(targets, (target) => target - centre);
  const weights = new Float64Array(width);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    columns.forEach((column, at) => {
      let pull = -PENALTY * weights[at];
      for (let row = 0; row < column.length; row++) pull += column[row] * residuals[row];
      const step = pull / squares[at];
      weights[at] += step;
      for (let row = 0; row < column.length; row++) residuals[row] -= step * column[row];
    });
  }
  const bias = weights.reduce((sum, weight, at) => sum - weight * centres[at], centre);
  const predictions = new Float64Array(values.length / width);
  for (let row = 0, at = 0; row < predictions.length; row++) {
    let sum = bias;
    for (let column = 0; column < width; column++) sum += weights[column] * values[at++];
    predictions[row] = sum;
  }
  return predictions;
}
