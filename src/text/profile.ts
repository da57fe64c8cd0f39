import { type PackedRow, packedBytes, packRow } from "../learners/sparse-rows.ts";

/**
 * All that ranking needs of a book. Four bytes give the number of entries in its row, its misreading and its length.
 * The row follows. Then, unless the book is short, come 16-bit numbers: where each slice's stems end, and their columns.
 */
export type Profile = Uint8Array;

const HEAD_BYTES = 4;
const STEPS_PER_DOUBLING = 8;

export function packProfile(
  { columns, values }: { columns: Uint16Array; values: Float32Array },
  placed: Uint16Array,
  { words, misreading }: { words: number; misreading: number },
): Profile {
  const rowBytes = packedBytes(columns.length);
  const profile = new Uint8Array(HEAD_BYTES + rowBytes + placed.byteLength);
  new Uint16Array(profile.buffer, 0, 1)[0] = rowBytes / 3;
  profile[2] = Math.round(255 * misreading);
  profile[3] = Math.round(STEPS_PER_DOUBLING * Math.log2(words + 1));
  packRow(columns, values, rowOf(profile));
  new Uint16Array(profile.buffer, HEAD_BYTES + rowBytes).set(placed);
  return profile;
}

function rowEnd(profile: Profile): number {
  return HEAD_BYTES + 3 * (profile[0] + 256 * profile[1]);
}

export function rowOf(profile: Profile): PackedRow {
  return profile.subarray(HEAD_BYTES, rowEnd(profile));
}

/** The stems that are used in only one place, slice by slice. Empty for a short book. */
export function placedStemsOf(profile: Profile): Uint8Array {
  return profile.subarray(rowEnd(profile));
}

/** From 0 for a clean text to 1 for one with many misread words. */
export function misreadingIn(profile: Profile): number {
  return profile[2] / 255;
}

/** About how many times one word must be doubled to give the book's length. */
export function doublingsIn(profile: Profile): number {
  return profile[3] / STEPS_PER_DOUBLING;
}
