import { type KernelMemory, loadKernel } from "../installation.ts";
import { foldCharacter } from "./folding.ts";

type Globals = "WINDOW" | "LOOKAHEAD" | "input" | "foldings" | "origins" | "bounds" | "hashes" | "encoded" | "unknown";

/** The exports of words.as.ts. */
export interface WordKernel extends Record<Globals, { value: number }> {
  memory: KernelMemory;
  fold(at: number, stop: number, end: number, base: number): number;
  split(last: boolean): number;
  advance(): void;
  tally(words: number): void;
  encode(): number;
}

let loaded: WordKernel | undefined;

export function wordKernel(): WordKernel {
  loaded ??= loadKernel<WordKernel>("words");
  return loaded;
}

/** Runs a text through the kernel a window at a time. `onWords` finds each window's words in the kernel's memory. */
export function scanWords(utf8: Uint8Array, noteOrigins: boolean, onWords: (words: number) => void): void {
  const kernel = wordKernel();
  const memory = Buffer.from(kernel.memory.buffer);
  const [size, lookahead, input] = [kernel.WINDOW.value, kernel.LOOKAHEAD.value, kernel.input.value];
  for (let start = 0; start < utf8.length; ) {
    const window = utf8.subarray(start, start + size + lookahead);
    const stop = Math.min(size, window.length);
    memory.set(window, input);
    let at = 0;
    while (at < stop) {
      at = kernel.fold(at, stop, window.length, noteOrigins ? start : -1);
      if (at < stop) teachFolding(memory, kernel.foldings.value, kernel.unknown.value);
    }
    start += at;
    onWords(kernel.split(start >= utf8.length));
    kernel.advance();
  }
}

function teachFolding(memory: Buffer, foldings: number, point: number): void {
  const entry = foldings + point * 16;
  memory[entry + 15] = memory.write(foldCharacter(String.fromCodePoint(point)), entry, 15) + 1;
}
