import { growTo, type KernelMemory, loadKernel } from "../basics/kernel.ts";

type Globals = keyof Omit<Arrays, "bytes"> | "STEP_SHIFT" | "strays" | "free";

/** The exports of lexicon.as.ts. */
interface Exports extends Record<Globals, { value: number }> {
  memory: KernelMemory;
  decode(size: number, pairs: number): number;
  addHolder(term: number): void;
  addHolders(pairs: number, count: number): void;
  keepCommonest(count: number, start: number, end: number, fewest: number, most: number): number;
  index(count: number): void;
  columnOf(term: number): number;
  lookUp(pairs: number, count: number): number;
  addShares(size: number, share: number, isClean: boolean): void;
  keepPlaced(size: number, most: number): number;
  keepHeaviest(size: number, words: number, prior: number, most: number): number;
  scale(start: number, end: number, share: number, otherSquares: number): void;
}

export const COLUMNS = 1 << 16;
/** A decoded term has its slice in the byte above these bits. */
export const TERM_MASK = 2 ** 24 - 1;

/** One instance of the kernel, with views of its arrays. Decoding may replace the views. */
export class LexiconKernel {
  readonly run = loadKernel<Exports>("lexicon");
  readonly #free = this.run.free.value;
  arrays = this.#view();

  /** Each term of a book followed by its count, ascending. It lasts until the next call. */
  decode(stored: Uint8Array): Uint32Array {
    const pairs = this.#free + Math.ceil(stored.length / 8) * 8;
    if (pairs + 3 * stored.length > this.arrays.bytes.length) {
      growTo(this.run.memory, pairs + 6 * stored.length);
      this.arrays = this.#view();
    }
    this.arrays.bytes.set(stored, this.#free);
    return new Uint32Array(this.arrays.bytes.buffer, pairs, 2 * this.run.decode(stored.length, pairs));
  }

  /** Puts a book's known terms in `columns` and their counts in `values`, and gives their number. */
  lookUp(stored: Uint8Array): number {
    const pairs = this.decode(stored);
    return this.run.lookUp(pairs.byteOffset, pairs.length / 2);
  }

  #view(): Arrays {
    const { memory, stepWeights, known, rates, columns, values, trust, support, placed, STEP_SHIFT } = this.run;
    return {
      bytes: new Uint8Array(memory.buffer),
      stepWeights: new Float32Array(memory.buffer, stepWeights.value, 2 ** (31 - STEP_SHIFT.value)),
      known: new Int32Array(memory.buffer, known.value, COLUMNS),
      rates: new Float32Array(memory.buffer, rates.value, COLUMNS),
      columns: new Uint16Array(memory.buffer, columns.value, COLUMNS),
      values: new Float32Array(memory.buffer, values.value, COLUMNS),
      trust: new Float32Array(memory.buffer, trust.value, COLUMNS),
      support: new Uint32Array(memory.buffer, support.value, 2 * COLUMNS),
      placed: new Uint16Array(memory.buffer, placed.value, COLUMNS),
    };
  }
}

interface Arrays extends Record<"stepWeights" | "rates" | "values" | "trust", Float32Array> {
  bytes: Uint8Array;
  known: Int32Array;
  support: Uint32Array;
  columns: Uint16Array;
  placed: Uint16Array;
}
