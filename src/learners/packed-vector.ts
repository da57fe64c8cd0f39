export const COLUMNS = 2 ** 20;
export const LEVEL_BITS = 12;
export const LEVEL_MASK = 2 ** LEVEL_BITS - 1;

/**
 * Sparse features at four bytes each, which is what lets thousands of whole books fit in memory.
 * An entry holds a column in its upper bits and, in its lower ones, the place of its value among the levels.
 */
export interface PackedVector {
  entries: Uint32Array;
  levels: Float32Array;
}

export interface LinearModel {
  weights: Float32Array;
  intercept: number;
}

const EXACT_LEVELS = 256;

/** Packs whole numbers. */
export function pack(columns: ArrayLike<number>, counts: ArrayLike<number>): PackedVector {
  const entries = new Uint32Array(columns.length);
  const levels = Array.from({ length: EXACT_LEVELS }, (_, count) => count);
  for (let at = 0; at < entries.length; at++) {
    const count = counts[at];
    let level = count < EXACT_LEVELS ? count : levels.indexOf(count, EXACT_LEVELS);
    // Only a text of tens of millions of words runs out of levels; its remaining counts take the nearest.
    if (level < 0) level = levels.length > LEVEL_MASK ? nearest(levels, count) : levels.push(count) - 1;
    entries[at] = (columns[at] << LEVEL_BITS) | level;
  }
  return { entries, levels: Float32Array.from(levels) };
}

function nearest(levels: number[], count: number): number {
  return levels.reduce((best, level, at) => (Math.abs(level - count) < Math.abs(levels[best] - count) ? at : best), 0);
}

export function unitLength({ entries, levels }: PackedVector): PackedVector {
  let squares = 0;
  for (let at = 0; at < entries.length; at++) squares += levels[entries[at] & LEVEL_MASK] ** 2;
  const length = Math.sqrt(squares) || 1;
  return { entries, levels: levels.map((level) => level / length) };
}

export function dot({ entries, levels }: PackedVector, dense: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < entries.length; at++) {
    sum += levels[entries[at] & LEVEL_MASK] * dense[entries[at] >>> LEVEL_BITS];
  }
  return sum;
}

export function addTo(dense: Float32Array | Float64Array, { entries, levels }: PackedVector, times: number): void {
  for (let at = 0; at < entries.length; at++) {
    dense[entries[at] >>> LEVEL_BITS] += times * levels[entries[at] & LEVEL_MASK];
  }
}
