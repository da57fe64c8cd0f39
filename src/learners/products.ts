import { COLUMNS, LEVEL_BITS, LEVEL_MASK, type PackedVector } from "./packed-vector.ts";

// Columns are taken a block at a time, small enough for its index to stay in the processor's cache.
const ENTRIES_PER_BLOCK = 50_000;

/** The inner product of every two rows, as a square matrix in memory that threads can share. Columns must ascend. */
export function innerProducts(rows: readonly PackedVector[]): Float32Array {
  const size = rows.length;
  const products = new Float32Array(new SharedArrayBuffer(size * size * Float32Array.BYTES_PER_ELEMENT));
  const entryCount = rows.reduce((count, { entries }) => count + entries.length, 1);
  const span = Math.ceil(COLUMNS * Math.min(1, Math.max(ENTRIES_PER_BLOCK, 256 * size) / entryCount));
  const done = new Uint32Array(size);
  for (let first = 0; first < COLUMNS; first += span) addBlock(products, rows, done, first, span);
  for (let row = 0; row < size; row++) {
    for (let other = 0; other < row; other++) products[other * size + row] = products[row * size + other];
  }
  return products;
}

/** Each row adds itself to its columns' lists, and meets there the rows before it. */
function addBlock(
  products: Float32Array,
  rows: readonly PackedVector[],
  done: Uint32Array,
  first: number,
  span: number,
): void {
  const starts = new Int32Array(span + 1);
  const stops = rows.map(({ entries }, row) => {
    let at = done[row];
    for (; at < entries.length && entries[at] >>> LEVEL_BITS < first + span; at++) {
      starts[(entries[at] >>> LEVEL_BITS) - first + 1]++;
    }
    return at;
  });
  for (let column = 0; column < span; column++) starts[column + 1] += starts[column];
  const ends = starts.slice();
  const owners = new Uint16Array(starts[span]);
  const values = new Float32Array(starts[span]);
  const sums = new Float64Array(rows.length);
  for (let row = 0; row < rows.length; row++) {
    const { entries, levels } = rows[row];
    for (let at = done[row]; at < stops[row]; at++) {
      const column = (entries[at] >>> LEVEL_BITS) - first;
      const value = levels[entries[at] & LEVEL_MASK];
      const last = ends[column]++;
      owners[last] = row;
      values[last] = value;
      for (let other = starts[column]; other <= last; other++) sums[owners[other]] += value * values[other];
    }
    for (let other = 0; other <= row; other++) products[row * rows.length + other] += sums[other];
    sums.fill(0);
    done[row] = stops[row];
  }
}
