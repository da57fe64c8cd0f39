import { decodeCounts } from "../../text/word-counts.ts";

const SKETCH_WORDS = 128;
export const WORD_HASHES = 2 ** 22;

/** Each word's mean share of a book among these, in memory that threads can share. */
export function wordShares(books: readonly Uint8Array[]): Float32Array {
  const shares = new Float32Array(new SharedArrayBuffer(WORD_HASHES * Float32Array.BYTES_PER_ELEMENT));
  for (const book of books) {
    const { hashes, counts } = decodeCounts(book);
    const share = 1 / (sum(counts) * books.length);
    for (let at = 0; at < hashes.length; at++) shares[hashes[at]] += counts[at] * share;
  }
  return shares;
}

function sum(counts: Uint32Array): number {
  let total = 0;
  for (let at = 0; at < counts.length; at++) total += counts[at];
  return total;
}

/** The words that a book uses most beyond what is usual. Being frequent in it, they survive bad OCR. */
export function sketchOf(book: Uint8Array, shares: Float32Array): Uint32Array {
  const { hashes, counts } = decodeCounts(book);
  const length = sum(counts);
  const excess = new Float32Array(hashes.length);
  for (let at = 0; at < hashes.length; at++) excess[at] = counts[at] / (1 + length * shares[hashes[at]]);
  const frequent = excess.filter((value) => value > 2);
  const least = (frequent.length < SKETCH_WORDS ? excess : frequent).toSorted().at(-SKETCH_WORDS) ?? 0;
  const above = hashes.filter((_, at) => excess[at] > least);
  const level = hashes.filter((_, at) => excess[at] === least);
  return Uint32Array.of(...above, ...level.subarray(0, SKETCH_WORDS - above.length));
}

/** A function that gives the share of this sketch's words that another one holds. */
export function overlapWith(sketch: Uint32Array): (other: Uint32Array) => number {
  const words = new Set(sketch);
  return (other) => other.reduce((count, word) => count + Number(words.has(word)), 0) / SKETCH_WORDS;
}
