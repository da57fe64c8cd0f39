import { COLUMNS, type PackedVector, pack } from "../../learners/packed-vector.ts";
import { isRepeated } from "./repeats.ts";
import { mix } from "./tokens.ts";

const PAIR_FACTOR = 0x9e3779b1 | 0;
const MOST_BYTES_PER_COLUMN = 8;

const tally = new Uint32Array(COLUMNS);
const used = new Int32Array(COLUMNS / 32);
const encoded = new Uint8Array(COLUMNS * MOST_BYTES_PER_COLUMN);

function count(hash: number): void {
  const column = hash & (COLUMNS - 1);
  tally[column]++;
  used[column >> 5] |= 1 << (column & 31);
}

function write(value: number, at: number): number {
  for (; value > 127; value >>>= 7) encoded[at++] = (value & 127) | 128;
  encoded[at] = value;
  return at + 1;
}

/**
 * Hashed counts of the repeated tokens and, if they are in reading order, of their pairs. Each column is stored as its
 * distance from the last and a bit that says whether a count above 1 follows, in seven bits a byte.
 */
export function countWordsAndPairs(tokens: Int32Array, repeats: Int32Array, isInOrder: boolean): Uint8Array {
  for (let at = 0, previous = -1; at < tokens.length; at++) {
    if (!isRepeated(repeats, tokens[at])) continue;
    count(tokens[at]);
    if (isInOrder && previous >= 0) count(mix((Math.imul(tokens[previous], PAIR_FACTOR) + tokens[at]) | 0));
    previous = at;
  }
  let size = 0;
  for (let cell = 0, previous = 0; cell < used.length; used[cell++] = 0) {
    for (let bits = used[cell]; bits !== 0; bits &= bits - 1) {
      const column = (cell << 5) + 31 - Math.clz32(bits & -bits);
      size = write(((column - previous) << 1) | Number(tally[column] > 1), size);
      if (tally[column] > 1) size = write(tally[column], size);
      tally[column] = 0;
      previous = column;
    }
  }
  return encoded.slice(0, size);
}

const columns = new Uint32Array(COLUMNS);
const counts = new Uint32Array(COLUMNS);

export function decodeWordsAndPairs(bytes: Uint8Array): PackedVector {
  let size = 0;
  for (let at = 0, column = 0; at < bytes.length; size++) {
    let gap = bytes[at] & 127;
    for (let shift = 7; bytes[at++] > 127; shift += 7) gap |= (bytes[at] & 127) << shift;
    let times = gap & 1 ? bytes[at] & 127 : 1;
    for (let shift = 7; gap & 1 && bytes[at++] > 127; shift += 7) times |= (bytes[at] & 127) << shift;
    column += gap >> 1;
    columns[size] = column;
    counts[size] = times;
  }
  return pack(columns.subarray(0, size), counts);
}
