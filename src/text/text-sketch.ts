// A sketch recognises a text after it has been corrected or read again by OCR. It is a MinHash of the runs of three
// words, with a byte for each bin: 64 bins for the whole text and, in a long one, four for each sixteenth of it.
// Projects and label files store sketches, so neither this method nor the words' hashes may change.

import { scanWords } from "./word-scanner.ts";

const BINS = 64;
const STRETCHES = 16;
const LONG_TEXT_WORDS = 500;
/** The last byte is the logarithm of the number of words, in so many steps. */
const LENGTH_STEPS = 15;
const EMPTY = 1 << 26;
/** Formulaic texts share many runs, but not at the same places. Bad OCR leaves few, but leaves them in place. */
const LEAST_SHARED = { short: 0.4, long: 0.6, inPlace: 0.12 };

let words = new Uint32Array(0);

/** Takes one text's words. Only one may be at work at a time, since all share a buffer. */
export class TextSketcher {
  #count = 0;

  readonly add = (count: number, hashes: Uint32Array): void => {
    if (this.#count + count > words.length) {
      const earlier = words;
      words = new Uint32Array(2 * (this.#count + count));
      words.set(earlier);
    }
    words.set(hashes, this.#count);
    this.#count += count;
  };

  /** In base64. A byte of 0 marks a bin that no run fell into. */
  finish(): string {
    const least = leastRuns(words, this.#count);
    const bytes = Buffer.alloc(this.#count < LONG_TEXT_WORDS ? BINS : 2 * BINS);
    for (let bin = 0; bin < bytes.length; bin++) bytes[bin] = least[bin] === EMPTY ? 0 : 1 + (least[bin] % 255);
    const length = Math.round(LENGTH_STEPS * Math.log(1 + this.#count));
    return Buffer.concat([bytes, Buffer.of(Math.min(255, length))]).toString("base64url");
  }
}

function leastRuns(hashes: Uint32Array, count: number): Int32Array {
  const least = new Int32Array(2 * BINS).fill(EMPTY);
  let last = 0;
  let lastButOne = 0;
  for (let stretch = 0, at = 0; stretch < STRETCHES; stretch++) {
    const end = Math.floor(((stretch + 1) * count) / STRETCHES);
    const first = BINS + 4 * stretch;
    // Hashed anew for each stretch, or one common run could be the least in all of them.
    const factor = (0x846ca68b + Math.imul(0x3c6ef372, stretch)) | 0;
    for (; at < end; at++) {
      const word = hashes[at] | 0;
      const run = Math.imul(word ^ (last << 11) ^ Math.imul(lastButOne, 0x7feb352d), 0x9e3779b1);
      const value = run & (EMPTY - 1);
      if (value < least[run >>> 26]) least[run >>> 26] = value;
      const here = Math.imul(run, factor) >>> 6;
      if (here < least[first + (run >>> 30)]) least[first + (run >>> 30)] = here;
      lastButOne = last;
      last = word;
    }
  }
  return least;
}

export function sketchOfText(text: string): string {
  const sketcher = new TextSketcher();
  scanWords(Buffer.from(text), false, sketcher.add);
  return sketcher.finish();
}

/** 0 for different texts. For two versions of one, about the share of their runs of words that they have in common. */
export function textLikeness(one: string, other: string): number {
  const [first, second] = [one, other].map((sketch) => Buffer.from(sketch, "base64url"));
  const sharedFrom = (start: number): number => {
    let filled = 0;
    let equal = 0;
    for (let bin = start; bin < start + BINS; bin++) {
      if (first[bin] || second[bin]) filled++;
      if (first[bin] && first[bin] === second[bin]) equal++;
    }
    return filled && equal / filled;
  };
  const shared = sharedFrom(0);
  if (Math.min(first.length, second.length) < 2 * BINS) return shared >= LEAST_SHARED.short ? shared : 0;
  const inPlace = sharedFrom(BINS);
  const isReadAgain =
    Math.abs(first[2 * BINS] - second[2 * BINS]) <= 2 && inPlace >= Math.max(LEAST_SHARED.inPlace, 0.75 * shared);
  return shared >= LEAST_SHARED.long || isReadAgain ? Math.max(shared, inPlace) : 0;
}

/** A few words, such as a library's stamp on each scan, say nothing of which scan it is. */
export function isSparseSketch(sketch: string): boolean {
  return Buffer.from(sketch, "base64url").subarray(0, BINS).filter(Boolean).length < BINS / 4;
}

/** Keys of which two close versions of a text very likely share one, and other texts hardly ever. */
export function sketchKeys(sketch: string): number[] {
  const bytes = Buffer.from(sketch, "base64url");
  const pairs = Array.from({ length: BINS / 2 }, (_, pair) => bytes.readUInt16LE(2 * pair));
  return pairs.flatMap((value, pair) => (value === 0 ? [] : pair * 0x10000 + value));
}
