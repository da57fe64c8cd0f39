import { addTo, COLUMNS, type LinearModel, type PackedVector } from "./packed-vector.ts";

/** Multinomial naive Bayes on raw counts, with add-one smoothing. Its score is the log-odds. */
export function trainBayes(rows: readonly PackedVector[], wanted: readonly boolean[]): LinearModel {
  const [others, sought] = [0, 1].map(() => new Float64Array(COLUMNS).fill(1));
  for (const [at, row] of rows.entries()) addTo(wanted[at] ? sought : others, row, 1);
  let otherTotal = 0;
  let soughtTotal = 0;
  for (let column = 0; column < COLUMNS; column++) {
    otherTotal += others[column];
    soughtTotal += sought[column];
  }
  const weights = new Float32Array(COLUMNS);
  for (let column = 0; column < COLUMNS; column++) {
    weights[column] = Math.log((sought[column] * otherTotal) / (others[column] * soughtTotal));
  }
  const wantedCount = wanted.filter(Boolean).length;
  return { weights, intercept: Math.log(wantedCount / (rows.length - wantedCount)) };
}
