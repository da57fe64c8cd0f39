// Stored counts are three bytes for each term, in ascending order: two for the gap from the one before, and a code.
// Code 0 only bridges a wide gap, and 1 to 62 are counts. From 64 on it is 64 times the count plus the slice, for a stem
// that is used in only one place. After code 63 follow the count in four bytes, and in a fifth the slice from 1, or 0.
import { type KernelMemory, loadKernel } from "../basics/kernel.ts";
import { LexiconKernel, TERM_MASK } from "./lexicon-kernel.ts";
import { LINES, LONGEST_LINES, OPENING, OPENING_WORDS, PAIRED_WORDS, pairTerm, termIn } from "./terms.ts";
import { linesByLength, scanWords } from "./word-scanner.ts";

/** Changes whenever the same text would give other counts, so that stored ones are remade. */
export const COUNTS_VERSION = 5;

/** The exports of tally.as.ts. */
interface TallyKernel {
  memory: KernelMemory;
  buffer: { value: number };
  add(term: number, times: number): void;
  addEach(count: number): void;
  encode(): number;
}

let tally: TallyKernel | undefined;

/** The number of words in a text, and in compact form all that the ranker needs to know of it. */
export function countWords(
  utf8: Uint8Array,
  onWords?: (count: number, hashes: Uint32Array) => void,
): { words: number; counts: Uint8Array } {
  tally ??= loadKernel<TallyKernel>("tally");
  const { add, addEach, encode, memory, buffer } = tally;
  const incoming = new Uint32Array(memory.buffer, buffer.value);
  let words = 0;
  let previous = 0;
  scanWords(utf8, false, (found, hashes) => {
    incoming.set(hashes);
    addEach(found);
    onWords?.(found, hashes);
    for (let at = 0; at < found && words + at < OPENING_WORDS; at++) add(termIn(OPENING, hashes[at]), 1);
    for (let at = 0; at < found && words + at < PAIRED_WORDS; previous = hashes[at++]) {
      if (words + at > 0) add(pairTerm(previous, hashes[at]), 1);
    }
    words += found;
  });
  const lines = linesByLength();
  for (let kind = 0, length = 1, left = words; left > 0; kind++) {
    let inLines = kind < LONGEST_LINES.length ? 0 : left;
    for (; length <= LONGEST_LINES[kind]; length++) inLines += length * lines[length];
    if (inLines > 0) add(LINES + kind, inLines);
    left -= inLines;
  }
  return { words, counts: new Uint8Array(memory.buffer, buffer.value, encode()).slice() };
}

let reader: LexiconKernel | undefined;

/** The hashes of a text's distinct stems, ascending and below 2^21, and how often each occurs. */
export function decodeCounts(stored: Uint8Array): { hashes: Uint32Array; counts: Uint32Array } {
  reader ??= new LexiconKernel();
  const pairs = reader.decode(stored);
  let size = pairs.length / 2;
  while ((pairs[2 * size - 2] & TERM_MASK) >= OPENING) size--;
  const hashes = new Uint32Array(size);
  const counts = new Uint32Array(size);
  for (let at = 0; at < size; at++) {
    hashes[at] = pairs[2 * at] & TERM_MASK;
    counts[at] = pairs[2 * at + 1];
  }
  return { hashes, counts };
}
