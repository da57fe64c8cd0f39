// A genre may show in its words, in the shape of its lines, in how it opens or closes, or in its place in the book.
// Each view learns one of these apart, so that a view which says nothing of a genre can be left out.

import { sum } from "../../learners/metrics.ts";
import type { PackedRow } from "../../learners/sparse-rows.ts";
import { packRow } from "../../learners/sparse-rows.ts";
import type { PageLines } from "./encoded-text.ts";
import { FIRST_SHAPE_COLUMN, LINE_COLUMNS, shapeColumn } from "./encoded-text.ts";
import { SHAPE_BYTES } from "./line-shapes.ts";

/** The lines of a page from `first` up to `end`. */
export interface Window {
  page: PlacedPage;
  first: number;
  end: number;
}

export interface PlacedPage extends PageLines {
  number: number;
  /** How many its book has; 0 for a text that is in no book. */
  pages: number;
}

export interface View {
  /** The lines in a window. */
  lines: number;
  /** What a word and a shape count for. */
  words: number;
  shapes: number;
  /** What an error costs, against the size of the weights. */
  cost: number;
}

export const BODY_LINES = 9;
export const EDGE_LINES = 3;

/** The first four are the lanes of page-sums.as.ts, in its order. `line` places a passage's ends. */
export const VIEWS = {
  words: { lines: BODY_LINES, words: 1, shapes: 0, cost: 1.7 },
  shapes: { lines: BODY_LINES, words: 0, shapes: 0.5, cost: 4 },
  opening: { lines: EDGE_LINES, words: 1, shapes: 0.5, cost: 1.7 },
  closing: { lines: EDGE_LINES, words: 1, shapes: 0.5, cost: 1.7 },
  line: { lines: 1, words: 0.4, shapes: 1, cost: 4 },
  place: { lines: 1, words: 0, shapes: 0, cost: 0.2 },
} satisfies Record<string, View>;

export type ViewName = keyof typeof VIEWS;
export const LANES = ["words", "shapes", "opening", "closing"] as const;

/** Keeps a window of one or two words from counting as much as a full one. */
export const LEAST_SIZE = 2;

/** What each column counts for, by how rare it is. An average line's words, and its shapes, then have a length of 1. */
export function columnScales(pages: readonly PageLines[]): Float32Array {
  const counts = new Float32Array(LINE_COLUMNS);
  const pagesWith = new Float32Array(LINE_COLUMNS);
  const lastPage = new Int32Array(LINE_COLUMNS).fill(-1);
  let lines = 0;
  for (const [at, page] of pages.entries()) {
    for (const column of page.words) {
      counts[column]++;
      if (lastPage[column] !== at) pagesWith[column]++;
      lastPage[column] = at;
    }
    for (let line = 0; line < page.count; line++) {
      for (let byte = 0; byte < SHAPE_BYTES; byte++) counts[shapeColumn(page, line, byte)]++;
    }
    lines += page.count;
  }
  const scales = counts.map((count, column) =>
    column < FIRST_SHAPE_COLUMN
      ? (0.3 + Math.log((pages.length + 1) / (pagesWith[column] + 1))) ** 0.8
      : Math.sqrt(Math.log(1 + (lines + 1) / (count + 1 + lines / 5000))),
  );
  for (const [from, to] of [
    [0, FIRST_SHAPE_COLUMN],
    [FIRST_SHAPE_COLUMN, LINE_COLUMNS],
  ]) {
    let squares = 0;
    for (let column = from; column < to; column++) squares += counts[column] * scales[column] ** 2;
    for (let column = from; column < to; column++) scales[column] *= Math.sqrt(lines / squares) || 1;
  }
  return scales;
}

const values = new Float32Array(LINE_COLUMNS);

/** A window's features. page-sums.as.ts works out the same sums for every window of a page. */
export function windowRow(name: ViewName, scales: Float32Array, { page, first, end }: Window): PackedRow {
  if (name === "place") return placeRow(page);
  const view = VIEWS[name];
  const columns: number[] = [];
  const add = (column: number, share: number): void => {
    if (values[column] === 0) columns.push(column);
    values[column] += share * scales[column];
  };
  let size = 0;
  for (let word = page.firstWords[first]; view.words > 0 && word < page.firstWords[end]; word++) {
    add(page.words[word], view.words);
    size += scales[page.words[word]] ** 2;
  }
  for (let line = first; view.shapes > 0 && line < end; line++) {
    for (let byte = 0; byte < SHAPE_BYTES; byte++) add(shapeColumn(page, line, byte), view.shapes);
  }
  if (name === "shapes" || name === "line") size = end - first;
  const length = Math.sqrt((size + LEAST_SIZE) * Math.max(1, (end - first) / view.lines));
  const scaled = new Float32Array(columns.length);
  for (let at = 0; at < columns.length; at++) {
    scaled[at] = Math.min(1, values[columns[at]] / length);
    values[columns[at]] = 0;
  }
  return packRow(new Uint16Array(columns), scaled);
}

/** Pages further than this from both ends of a book all have one place. */
export const PLACES = 90;
const PLACE_COLUMNS = 14;

/** Soft bands of the logarithm of a page's distance from one end of its book. */
export function placeBands(distance: number): number[] {
  const place = Math.log2(Math.min(distance, PLACES));
  return Array.from({ length: PLACE_COLUMNS }, (_, band) => 0.7 * Math.exp(-1.4 * (place - band / 2) ** 2));
}

const BANDS = Array.from({ length: PLACES + 1 }, (_, distance) => placeBands(distance || 1));
const ALL_PLACE_COLUMNS = Uint16Array.from({ length: 2 * PLACE_COLUMNS }, (_, column) => column);

function placeRow({ number, pages }: PlacedPage): PackedRow {
  const bands = [number, pages + 1 - number].flatMap((distance) => BANDS[Math.min(distance, PLACES)]);
  return packRow(ALL_PLACE_COLUMNS, new Float32Array(bands));
}

/** What the weights of the view `place` give each distance from the start of a book, and from its end. */
export function placeScores(weights: Float32Array): [fromStart: number[], fromEnd: number[]] {
  const from = (column: number): number[] =>
    BANDS.map((bands) => sum(bands.map((value, at) => value * weights[column + at])));
  return [from(0), from(PLACE_COLUMNS)];
}
