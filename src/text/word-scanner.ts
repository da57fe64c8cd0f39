import { type KernelMemory, loadKernel } from "../basics/kernel.ts";
import { foldCharacter } from "./folding.ts";
import { findNotices, type Span } from "./notices.ts";

type Globals = "WINDOW" | "LOOKAHEAD" | "input" | "foldings" | "hashes" | "lines" | "unknown";

/** The exports of words.as.ts. */
export interface WordKernel extends Record<Globals, { value: number }> {
  memory: KernelMemory;
  begin(): void;
  fold(at: number, stop: number, end: number, base: number): number;
  split(last: boolean): number;
  firstOrigin(word: number): number;
  lastOrigin(word: number): number;
  advance(): void;
}

const BLANK = 32;

let loaded:
  | { kernel: WordKernel; memory: Buffer; hashes: Uint32Array; size: number; lookahead: number; input: number }
  | undefined;

function load(): NonNullable<typeof loaded> {
  const kernel = loadKernel<WordKernel>("words");
  const { buffer } = kernel.memory;
  return {
    kernel,
    memory: Buffer.from(buffer),
    hashes: new Uint32Array(buffer, kernel.hashes.value),
    size: kernel.WINDOW.value,
    lookahead: kernel.LOOKAHEAD.value,
    input: kernel.input.value,
  };
}

export function wordKernel(): WordKernel {
  loaded ??= load();
  return loaded.kernel;
}

/**
 * Runs a text, less its libraries' notices, through the kernel a window at a time. `onWords` gets the hash of each
 * word's stem, in an array that lasts only for that call.
 */
export function scanWords(
  utf8: Uint8Array,
  noteOrigins: boolean,
  onWords: (words: number, hashes: Uint32Array) => void,
  notices: readonly Span[] = findNotices(utf8),
): void {
  loaded ??= load();
  const { kernel, memory, hashes, size, lookahead, input } = loaded;
  let passed = 0;
  kernel.begin();
  for (let start = 0; start < utf8.length; ) {
    const window = utf8.subarray(start, start + size + lookahead);
    const end = start + window.length;
    memory.set(window, input);
    while (notices[passed]?.end <= start) passed++;
    for (let next = passed; notices[next]?.start < end; next++) {
      const from = Math.max(notices[next].start, start);
      const to = Math.min(notices[next].end, end);
      if (from < to) memory.fill(BLANK, input + from - start, input + to - start);
    }
    const stop = Math.min(size, window.length);
    let at = 0;
    while (at < stop) {
      at = kernel.fold(at, stop, window.length, noteOrigins ? start : -1);
      if (at < stop) teachFolding(memory, kernel.foldings.value, kernel.unknown.value);
    }
    start += at;
    const words = kernel.split(start >= utf8.length);
    onWords(words, hashes.subarray(0, words));
    kernel.advance();
  }
}

/** How many lines of the text last scanned had each number of words, up to 62. */
export function linesByLength(): Uint32Array {
  return new Uint32Array(wordKernel().memory.buffer, wordKernel().lines.value, 63);
}

function teachFolding(memory: Buffer, foldings: number, point: number): void {
  const entry = foldings + point * 16;
  memory[entry + 15] = memory.write(foldCharacter(String.fromCodePoint(point)), entry, 15) + 1;
}
