import { loadKernel } from "../basics/kernel.ts";
import { COLUMNS } from "./lexicon-kernel.ts";
import { doublingsIn, type Profile, placedStemsOf } from "./profile.ts";
import { SLICES } from "./terms.ts";

/** The exports of stretches.as.ts. */
interface StretchKernel extends Record<"WIDTH" | "weights" | "input" | "factors" | "start", { value: number }> {
  strongest(): number;
}

/** A part of a text, in shares of its words from 0 to 1. */
export interface Stretch {
  from: number;
  to: number;
}

const MOST_STEMS = 1024;

/** A long book's stretches have more words to agree on, which is taken off. For each eighth of a doubling in length. */
const BY_LENGTH = Float32Array.from({ length: 32 * 8 }, (_, eighths) => 2 ** ((-0.1 * eighths) / 8));

/** Finds where a book is most like a genre, from the stems that it uses in only one place. */
export class StretchFinder {
  readonly #kernel = loadKernel<StretchKernel>("stretches");
  readonly #input = new Uint8Array(this.#kernel.memory.buffer, this.#kernel.input.value);

  /** `weights` has one for each stem's column. */
  constructor(weights: Int8Array) {
    const { memory, factors } = this.#kernel;
    new Int8Array(memory.buffer, this.#kernel.weights.value, COLUMNS).set(weights);
    // A run with many stems of its own is a change of subject, which counts beyond their weights.
    const byCount = new Float32Array(MOST_STEMS).map((_, stems) => (stems + 5) / (stems + 60) ** 0.6);
    new Float32Array(memory.buffer, factors.value).set(byCount);
  }

  /** How far the best stretch stands out from the rest of its book. It is 0 for a short book. */
  strength(profile: Profile): number {
    const placed = placedStemsOf(profile);
    if (placed.length === 0) return 0;
    this.#input.set(placed);
    return this.#kernel.strongest() * BY_LENGTH[8 * doublingsIn(profile)];
  }

  /** The stretch whose strength was last asked for. */
  get last(): Stretch {
    const { start, WIDTH } = this.#kernel;
    return { from: start.value / SLICES, to: (start.value + WIDTH.value) / SLICES };
  }
}
