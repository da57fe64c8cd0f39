import { mean } from "../../learners/metrics.ts";

/** A row of `width` values for each page. */
export interface Sketches {
  width: number;
  values: Int8Array;
}

const PENALTY = 2000;
const SWEEPS = 40;

/** Fits a ridge regression of some rows' known values on their sketches, by coordinate descent. Gives the estimator. */
export function fitRidge({ width, values }: Sketches, byRow: ReadonlyMap<number, number>): (row: number) => number {
  const [known, targets] = [[...byRow.keys()], [...byRow.values()]];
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
  return (row) => {
    let sum = bias;
    for (let column = 0, at = row * width; column < width; column++) sum += weights[column] * values[at++];
    return sum;
  };
}
