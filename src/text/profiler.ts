import { countBelow } from "../basics/order.ts";
import { type PackedRow, packRow, WIDE } from "../learners/sparse-rows.ts";
import { type CountedBook, linesOf, type TitleTerms } from "./counted-book.ts";
import { firstColumns, type Lexicon } from "./lexicon.ts";
import { LexiconKernel } from "./lexicon-kernel.ts";
import { LINE_KINDS } from "./terms.ts";

/** Each part's squared length in a profile, and so its say in how alike two books are. */
export const SHARES = { text: 0.83, title: 0.42, opening: 0.25, lines: 0.025, themes: 0.15 };
export const THEMES = WIDE;
const MOST_STEMS = 1000;

/** Added to a stem's expected count, so that one use of a rare word is no great excess. */
export const PRIOR_COUNT = 2;

/** The weight of a stem that occurs `excess` times as often as expected. */
export function excessWeight(excess: number): number {
  return Math.log1p(excess) ** 1.5;
}

/** The themes' columns follow the lexicon's own. */
export function columnCount({ terms }: Lexicon): number {
  return terms.length + THEMES;
}

/** Turns books into profiles: their most distinctive stems, opening words, titles and lines' lengths. */
export class Profiler {
  readonly #lexicon: Lexicon;
  readonly #first: ReturnType<typeof firstColumns>;
  readonly #kernel = new LexiconKernel();
  #size = 0;

  constructor(lexicon: Lexicon) {
    this.#lexicon = lexicon;
    this.#first = firstColumns(lexicon.terms);
    const { run, arrays } = this.#kernel;
    const shift = run.STEP_SHIFT.value;
    const excesses = new Float32Array(new Int32Array(arrays.stepWeights.length).map((_, step) => step << shift).buffer);
    arrays.stepWeights.set(excesses.map(excessWeight));
    arrays.known.set(lexicon.terms);
    arrays.rates.set(lexicon.rates);
    run.index(lexicon.terms.length);
  }

  /** The themes' entries come last, still empty. */
  profile({ counts, title, wordsOnly }: CountedBook): PackedRow {
    const entries = this.#kernel.lookUp(counts);
    const { run, arrays } = this.#kernel;
    const { columns, values } = arrays;
    const { words, shape } = linesOf(arrays, entries, this.#first.lines);
    const stems = countBelow(columns, this.#first.opening, entries);
    const kept = run.keepHeaviest(stems, words, PRIOR_COUNT, MOST_STEMS);
    run.scale(0, kept, SHARES.text, 0);
    this.#size = kept;
    for (let at = stems; at < entries && columns[at] < this.#first.lines && !wordsOnly; at++) {
      this.#add(columns[at], tfIdf(values[at], this.#lexicon.rates[columns[at]]));
    }
    run.scale(kept, this.#size, SHARES.opening, 0);
    this.#addTitle(title);
    this.#addLines(wordsOnly ? undefined : shape);
    while (this.#size % 4 > 0) this.#add(0, 0);
    for (let theme = 0; theme < THEMES; theme++) this.#add(this.#lexicon.terms.length + theme, 0);
    return packRow(columns.subarray(0, this.#size), values.subarray(0, this.#size));
  }

  /** Words that no other title has still take their share, or a short title's "The" would weigh as much as a long title. */
  #addTitle(title: TitleTerms): void {
    const start = this.#size;
    let unknownSquares = 0;
    title.forEach((count, term) => {
      const column = this.#kernel.run.columnOf(term);
      if (column < 0) unknownSquares += tfIdf(count, 1 / this.#lexicon.books) ** 2;
      else this.#add(column, tfIdf(count, this.#lexicon.rates[column]));
    });
    this.#kernel.run.scale(start, this.#size, SHARES.title, unknownSquares);
  }

  /** Rows hold no negative values, and adding the same to every book changes no ranking. */
  #addLines(shape: Float64Array | undefined): void {
    for (let kind = 0; kind < LINE_KINDS; kind++) {
      const { mean, spread } = this.#lexicon.lines[kind];
      const deviations = shape ? Math.max(-3, Math.min(3, (shape[kind] - mean) / (spread + 0.05))) : 0;
      this.#add(this.#first.lines + kind, (deviations + 3) * Math.sqrt(SHARES.lines / LINE_KINDS));
    }
  }

  #add(column: number, value: number): void {
    const { columns, values } = this.#kernel.arrays;
    columns[this.#size] = column;
    values[this.#size++] = value;
  }
}

function tfIdf(count: number, shareOfBooks: number): number {
  return Math.log1p(count) * (1 - Math.log(shareOfBooks));
}
