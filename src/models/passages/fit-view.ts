import { mean, sum, variance } from "../../learners/metrics.ts";
import { firstWeights, fitRidge } from "../../learners/ridge.ts";
import type { PackedRow } from "../../learners/sparse-rows.ts";
import { NARROW, SparseRows } from "../../learners/sparse-rows.ts";
import { LINE_COLUMNS } from "./encoded-text.ts";

/** Rows from one source, such as a passage. Those of one `book` are held out together. */
export interface RowGroup {
  rows: PackedRow[];
  book: number;
}

export interface FittedView {
  /** With `bias`, they give a window's score in standard deviations above the collection's mean. */
  weights: Float32Array;
  bias: number;
  /** That score for wanted windows that the view had not seen, on average. */
  separation: number;
}

/** What the windows drawn at random cost together, and the wanted passages at least. */
const COSTS = { background: 100, allWanted: 5, eachWanted: 0.3, eachUnwanted: 0.3 };
/** Every fourth random window is only scored, since those that are fitted score too evenly. */
const MEASURED_EVERY = 4;
const FOLDS = NARROW - 1;
/** One outstanding example must not make a view seem to fit them all. */
const MOST_SEPARATION = 5;
const LEAST_SEPARATION = 0.2;

let rows: SparseRows | undefined;

/** Ridge regression of the wanted rows against unwanted ones and the `background`. */
export function fitView(
  wanted: readonly RowGroup[],
  unwanted: readonly RowGroup[],
  background: readonly PackedRow[],
  cost: number,
): FittedView {
  if (wanted.length === 0) return { weights: new Float32Array(LINE_COLUMNS), bias: 0, separation: 0 };
  rows ??= new SparseRows(LINE_COLUMNS);
  const matrix = rows;
  const count = background.length + sum([...wanted, ...unwanted].map((group) => group.rows.length));
  const targets = new Float32Array(count * NARROW);
  const costs = new Float32Array(count * NARROW);
  matrix.reset(count);
  let next = 0;
  const put = (row: PackedRow, target: number, share: number, heldOutIn = -1): number => {
    for (let lane = 0; lane < NARROW; lane++) {
      targets[next * NARROW + lane] = target;
      costs[next * NARROW + lane] = lane === heldOutIn ? 0 : cost * share;
    }
    matrix.put(next, row);
    return next++;
  };
  const measured: number[] = [];
  // In a small collection, a random window is too likely to be a wanted one to count for much.
  const eachRandom = Math.min(COSTS.background / background.length, COSTS.eachUnwanted / 2);
  for (const [at, row] of background.entries()) {
    if (at % MEASURED_EVERY === 0) measured.push(put(row, 0, 0));
    else put(row, 0, eachRandom);
  }
  for (const group of unwanted)
    for (const row of group.rows) put(row, 0, COSTS.eachUnwanted / Math.sqrt(group.rows.length));
  const books = [...new Set(wanted.map(({ book }) => book))];
  const eachWanted = Math.max(COSTS.allWanted / wanted.length, COSTS.eachWanted);
  const heldOut = wanted.map((group, at) => {
    const lane = 1 + ((books.length >= FOLDS ? books.indexOf(group.book) : at) % FOLDS);
    return { lane, places: group.rows.map((row) => put(row, 1, eachWanted / Math.sqrt(group.rows.length), lane)) };
  });

  const fit = fitRidge(matrix, { targets, costs }, { tolerance: 0.03, mostSteps: 16 });
  const scoresIn = (lane: number, places: number[]): number[] =>
    places.map((place) => fit.fitted[place * NARROW + lane]);
  const levels = Array.from({ length: NARROW }, (_, lane) => {
    const scores = scoresIn(lane, measured);
    return { mean: mean(scores) || 0, deviation: Math.sqrt(variance(scores)) || 0.1 };
  });
  const separations = heldOut.map(({ lane, places }) =>
    Math.min((mean(scoresIn(lane, places)) - levels[lane].mean) / levels[lane].deviation, MOST_SEPARATION),
  );
  const { weights, bias } = firstWeights(matrix, fit);
  const [{ mean: level, deviation }] = levels;
  return {
    weights: weights.map((weight) => weight / deviation),
    bias: (bias - level) / deviation,
    // As if one more example had scored 1, so that a lone example leaves all views alike.
    separation: wanted.length < 2 ? 1 : Math.max(LEAST_SEPARATION, (sum(separations) + 1) / (wanted.length + 1)),
  };
}
