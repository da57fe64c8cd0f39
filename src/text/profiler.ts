import { countBelow } from "../learners/count-below.ts";
import { type PackedRow, packRow, WIDE } from "../learners/sparse-rows.ts";
import { type CountedBook, type Lexicon, lineShape, titleTerms, wordTotal } from "./lexicon.ts";
import { LINE_KINDS, LINES, OPENING } from "./terms.ts";
import { readTerms, type TermCounts } from "./word-counts.ts";

/** Each part's squared length in a profile, and so its say in how alike two books are. */
export const SHARES = { text: 0.83, title: 0.42, opening: 0.25, lines: 0.025, themes: 0.15 };
export const THEMES = WIDE;
const MOST_STEMS = 1500;
const MOST_TITLE_TERMS = 400;

// A stem's excess is looked up by the leading bits of its float, which order the stems well enough to pick the heaviest.
const FLOAT_SHIFT = 18;
const STEPS = 1 << (31 - FLOAT_SHIFT);
const WEIGHTS = new Float32Array(new Uint32Array(STEPS).map((_, step) => step << FLOAT_SHIFT).buffer).map(excessWeight);

/** The weight of a stem that occurs `excess` times as often as expected. */
export function excessWeight(excess: number): number {
  return Math.log1p(excess) ** 1.5;
}

/** Added to a stem's expected count, so that one use of a rare word is no great excess. */
export const PRIOR_COUNT = 2;

/** After the lexicon's own columns come the kinds of line, then the themes. */
export function columnsOf({ terms }: Lexicon): { lines: number; themes: number; count: number } {
  return { lines: terms.length, themes: terms.length + LINE_KINDS, count: terms.length + LINE_KINDS + THEMES };
}

/** Turns books into profiles: their most distinctive stems, their titles, their opening words and their lines' lengths. */
export class Profiler {
  readonly #lexicon: Lexicon;
  /** One more than each term's column. */
  readonly #places = new Uint16Array(LINES);
  readonly #columns = new Uint16Array(1 << 16);
  readonly #values = new Float32Array(1 << 16);
  readonly #stepSizes = new Uint16Array(STEPS);
  #size = 0;

  constructor(lexicon: Lexicon) {
    this.#lexicon = lexicon;
    for (let column = 0; column < lexicon.terms.length; column++) this.#places[lexicon.terms[column]] = column + 1;
  }

  /** The themes' entries come last, still empty. */
  profile({ counts, title, wordsOnly }: CountedBook): PackedRow {
    const book = readTerms(counts);
    const [opening, lines] = [OPENING, LINES].map((start) => countBelow(book.terms, start));
    this.#keepHeaviest(this.#findExcesses(book, opening));
    this.#scale(0, SHARES.text);

    let start = this.#size;
    for (let at = opening; at < lines && !wordsOnly; at++) this.#addByRarity(book.terms[at], book.counts[at]);
    this.#scale(start, SHARES.opening);

    start = this.#size;
    // Words that no other title has still take their share, or a short title's "The" would weigh as much as a long title.
    let unknown = 0;
    for (const [term, count] of [...titleTerms(title)].slice(0, MOST_TITLE_TERMS))
      unknown += this.#addByRarity(term, count) ** 2;
    this.#scale(start, SHARES.title, unknown);

    const first = columnsOf(this.#lexicon);
    lineShape(book).forEach((figure, kind) => {
      const { mean, spread } = this.#lexicon.lines[kind];
      const deviations = wordsOnly ? 0 : Math.max(-3, Math.min(3, (figure - mean) / (spread + 0.05)));
      this.#add(first.lines + kind, (deviations + 3) * Math.sqrt(SHARES.lines / LINE_KINDS));
    });
    while (this.#size % 4 > 0) this.#add(0, 0);
    for (let theme = 0; theme < THEMES; theme++) this.#add(first.themes + theme, 0);
    return packRow(this.#columns.subarray(0, this.#size), this.#values.subarray(0, this.#size));
  }

  #findExcesses(book: TermCounts, end: number): number {
    const { terms, counts } = book;
    const [places, columns, values, rates] = [this.#places, this.#columns, this.#values, this.#lexicon.rates];
    // Whether a stem is known cannot be predicted, so each is written and only the known ones are kept.
    let size = 0;
    for (let at = 0; at < end; at++) {
      const place = places[terms[at]];
      columns[size] = place - 1;
      values[size] = counts[at];
      size += -place >>> 31;
    }
    const words = wordTotal(book);
    for (let at = 0; at < size; at++) values[at] /= words * rates[columns[at]] + PRIOR_COUNT;
    return size;
  }

  #keepHeaviest(size: number): void {
    const [columns, values, stepSizes] = [this.#columns, this.#values, this.#stepSizes.fill(0)];
    const bits = new Int32Array(values.buffer);
    for (let at = 0; at < size; at++) stepSizes[bits[at] >> FLOAT_SHIFT]++;
    let [least, room] = [STEPS - 1, MOST_STEMS];
    for (; least > 0 && stepSizes[least] < room; least--) room -= stepSizes[least];
    let kept = 0;
    for (let at = 0; at < size; at++) {
      const step = bits[at] >> FLOAT_SHIFT;
      columns[kept] = columns[at];
      values[kept] = WEIGHTS[step];
      kept += step === least && room-- > 0 ? 1 : (least - step) >>> 31;
    }
    this.#size = kept;
  }

  /** Weighs a term by TF-IDF. If the lexicon lacks it, gives that weight in place of adding it. */
  #addByRarity(term: number, count: number): number {
    const column = this.#places[term] - 1;
    const weight =
      Math.log1p(count) * (1 - Math.log(column < 0 ? 1 / this.#lexicon.books : this.#lexicon.rates[column]));
    if (column < 0) return weight;
    this.#add(column, weight);
    return 0;
  }

  #add(column: number, value: number): void {
    this.#columns[this.#size] = column;
    this.#values[this.#size++] = value;
  }

  #scale(start: number, share: number, squares = 0): void {
    const values = this.#values.subarray(start, this.#size);
    let total = squares;
    for (let at = 0; at < values.length; at++) total += values[at] * values[at];
    const scale = Math.sqrt(share / total);
    for (let at = 0; at < values.length; at++) values[at] *= scale;
  }
}
