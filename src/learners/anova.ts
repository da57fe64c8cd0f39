import { placesOfHighest } from "./highest.ts";
import { addTo, COLUMNS, LEVEL_BITS, LEVEL_MASK, type PackedVector } from "./packed-vector.ts";
import type { Vector } from "./vector.ts";

/** Each column's ANOVA F between the two kinds of example; -1 where its values do not vary at all. */
export function anovaF(rows: readonly PackedVector[], wanted: readonly boolean[]): Float32Array {
  const [others, sought, squares] = [0, 1, 2].map(() => new Float64Array(COLUMNS));
  for (const [at, row] of rows.entries()) {
    addTo(wanted[at] ? sought : others, row, 1);
    addTo(squares, { entries: row.entries, levels: row.levels.map((level) => level * level) }, 1);
  }
  const wantedCount = wanted.filter(Boolean).length;
  const otherCount = rows.length - wantedCount;
  const ratios = new Float32Array(COLUMNS);
  for (let column = 0; column < COLUMNS; column++) {
    const explained = sought[column] ** 2 / wantedCount + others[column] ** 2 / otherCount;
    const between = Math.max(0, explained - (sought[column] + others[column]) ** 2 / rows.length);
    const within = Math.max(0, squares[column] - explained);
    ratios[column] = between + within === 0 ? -1 : (between * Math.max(1, rows.length - 2)) / within;
  }
  return ratios;
}

/** The columns with the highest F, ascending. Of equals, the lower column is taken. */
export function bestColumns(rows: readonly PackedVector[], wanted: readonly boolean[], count: number): Uint32Array {
  return placesOfHighest(anovaF(rows, wanted), count);
}

/** A function that keeps only these columns of a row, at most 65,535 of them, and numbers them from 0. */
export function selection(columns: Uint32Array): (row: PackedVector) => Vector {
  const placeAfter = new Uint16Array(COLUMNS);
  for (const [place, column] of columns.entries()) placeAfter[column] = place + 1;
  const places = new Uint16Array(columns.length);
  const values = new Float32Array(columns.length);
  return ({ entries, levels }) => {
    let count = 0;
    for (let at = 0; at < entries.length; at++) {
      const place = placeAfter[entries[at] >>> LEVEL_BITS] - 1;
      if (place < 0) continue;
      places[count] = place;
      values[count++] = levels[entries[at] & LEVEL_MASK];
    }
    return { columns: places.slice(0, count), values: values.slice(0, count) };
  };
}
