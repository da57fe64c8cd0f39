import { type KernelMemory, loadKernel } from "../installation.ts";
import { countBelow } from "../learners/count-below.ts";
import { LINES, LONGEST_LINES, OPENING, OPENING_WORDS, termIn } from "./terms.ts";
import { linesByLength, scanWords } from "./word-scanner.ts";

/** Changes whenever the same text would give other counts, so that stored ones are remade. */
export const COUNTS_VERSION = 2;

/** The exports of tally.as.ts. */
interface TallyKernel extends Record<"terms" | "counts" | "encoded", { value: number }> {
  memory: KernelMemory;
  add(term: number, times: number): void;
  addEach(count: number): void;
  encode(): number;
  decode(size: number): number;
}

let loaded: { kernel: TallyKernel; terms: Uint32Array; counts: Uint32Array; encoded: Uint8Array } | undefined;

function tally(): NonNullable<typeof loaded> {
  if (loaded) return loaded;
  const kernel = loadKernel<TallyKernel>("tally");
  const { buffer } = kernel.memory;
  loaded = {
    kernel,
    terms: new Uint32Array(buffer, kernel.terms.value),
    counts: new Uint32Array(buffer, kernel.counts.value),
    encoded: new Uint8Array(buffer, kernel.encoded.value),
  };
  return loaded;
}

/** The number of words in a text, and in compact form all that the ranker needs to know of it. */
export function countWords(utf8: Uint8Array): { words: number; counts: Uint8Array } {
  const { kernel, terms, encoded } = tally();
  let words = 0;
  scanWords(utf8, false, (found, hashes) => {
    terms.set(hashes);
    kernel.addEach(found);
    for (let at = 0; at < found && words + at < OPENING_WORDS; at++) kernel.add(termIn(OPENING, hashes[at]), 1);
    words += found;
  });
  const lines = linesByLength();
  let left = words;
  for (let kind = 0, length = 1; left > 0; kind++) {
    let inLines = kind < LONGEST_LINES.length ? 0 : left;
    for (; length <= LONGEST_LINES[kind]; length++) inLines += length * lines[length];
    if (inLines > 0) kernel.add(LINES + kind, inLines);
    left -= inLines;
  }
  return { words, counts: encoded.slice(0, kernel.encode()) };
}

export interface TermCounts {
  /** Ascending. */
  terms: Uint32Array;
  counts: Uint32Array;
}

/** All that `countWords` counted. The arrays last only until its or this function's next call. */
export function readTerms(stored: Uint8Array): TermCounts {
  const { kernel, terms, counts, encoded } = tally();
  encoded.set(stored);
  const size = kernel.decode(stored.length);
  return { terms: terms.subarray(0, size), counts: counts.subarray(0, size) };
}

/** The hashes of a text's distinct stems, ascending and below 2^22, and how often each occurs. */
export function decodeCounts(stored: Uint8Array): { hashes: Uint32Array; counts: Uint32Array } {
  const { terms, counts } = readTerms(stored);
  const size = countBelow(terms, OPENING);
  return { hashes: terms.slice(0, size), counts: counts.slice(0, size) };
}
