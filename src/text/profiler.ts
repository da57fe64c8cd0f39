import { countBelow } from "../basics/order.ts";
import { WIDE } from "../learners/sparse-rows.ts";
import { type CountedBook, linesOf, type TitleTerms } from "./counted-book.ts";
import { firstColumns, type Lexicon } from "./lexicon.ts";
import { LexiconKernel } from "./lexicon-kernel.ts";
import { misreadingOf } from "./misreading.ts";
import { type Profile, packProfile } from "./profile.ts";
import { LINE_KINDS, OPENING_WORDS, PAIRED_WORDS } from "./terms.ts";

/** `shares` are each part's squared length in a profile, and so its say in how alike two books are. */
interface Settings {
  shares: Record<"text" | "title" | "opening" | "pairs" | "lines" | "themes", number>;
  mostStems: number;
  /** A text of so many words is half way to being weighed as a short one, in which the prior count shrinks. */
  shortText: number;
}

const SETTINGS: Record<Lexicon["version"], Settings> = {
  1: {
    shares: { text: 0.83, title: 0.42, opening: 0.25, pairs: 0, lines: 0.025, themes: 0.15 },
    mostStems: 1000,
    shortText: 0,
  },
  2: {
    shares: { text: 0.83, title: 0.42, opening: 0.22, pairs: 0.25, lines: 0.06, themes: 0.15 },
    mostStems: 900,
    shortText: 1800,
  },
};

export function sharesOf({ version }: Lexicon): Settings["shares"] {
  return SETTINGS[version].shares;
}

/** What a very short text loses of the shares of its title and opening, and gains in that of its pairs. */
const SHORT_TEXT = { headLoss: 0.6, pairGain: 2 };
const LEAST_PRIOR = 0.005;

export const THEMES = WIDE;

/** A stretch of a shorter text is too few words to tell anything by. */
const FEWEST_WORDS_FOR_STRETCHES = 1000;
const MOST_PLACED_STEMS = 576;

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

/** Turns books into profiles: their most distinctive stems, opening words, pairs, titles and lines' lengths. */
export class Profiler {
  readonly #lexicon: Lexicon;
  readonly #first: ReturnType<typeof firstColumns>;
  readonly #kernel = new LexiconKernel();
  readonly #settings: Settings;
  #size = 0;

  constructor(lexicon: Lexicon) {
    this.#lexicon = lexicon;
    this.#settings = SETTINGS[lexicon.version];
    this.#first = firstColumns(lexicon.terms);
    const { run, arrays } = this.#kernel;
    const shift = run.STEP_SHIFT.value;
    const excesses = new Float32Array(new Int32Array(arrays.stepWeights.length).map((_, step) => step << shift).buffer);
    arrays.stepWeights.set(excesses.map(excessWeight));
    arrays.known.set(lexicon.terms);
    arrays.rates.set(lexicon.rates);
    arrays.trust.set(Float32Array.from(lexicon.trust).map((trust) => trust / 255));
    run.index(lexicon.terms.length);
  }

  /** The themes' entries come last, still empty. */
  profile({ counts, title, wordsOnly, isDescription }: CountedBook): Profile {
    const entries = this.#kernel.lookUp(counts);
    const { run, arrays } = this.#kernel;
    const { columns, values } = arrays;
    const { words, shape } = linesOf(arrays, entries, this.#first.lines);
    const stems = countBelow(columns, this.#first.opening, entries);
    const { shares, mostStems, shortText } = this.#settings;
    const shortness = shortText ** 2 / (shortText ** 2 + words ** 2 + 1);
    const hasStretches = !wordsOnly && words >= FEWEST_WORDS_FOR_STRETCHES;
    const placed = arrays.placed.subarray(0, hasStretches ? run.keepPlaced(stems, MOST_PLACED_STEMS) : 0);
    this.#size = run.keepHeaviest(stems, words, PRIOR_COUNT * Math.max(LEAST_PRIOR, 1 - shortness), mostStems);
    run.scale(0, this.#size, shares.text, 0);
    // A short text is little more than its title and opening, which would count over again.
    const shift = isDescription ? 0 : shortness;
    const headShare = 1 - SHORT_TEXT.headLoss * shift;
    if (!wordsOnly) {
      const firstPair = countBelow(columns, this.#first.pairs, entries);
      const firstLine = countBelow(columns, this.#first.lines, entries);
      const unknownPairs = Math.max(0, Math.min(words, PAIRED_WORDS) - 1 - (firstLine - firstPair));
      this.#keep(stems, firstPair, headShare * shares.opening, 0);
      this.#keep(
        firstPair,
        firstLine,
        shares.pairs * (1 + SHORT_TEXT.pairGain * shift),
        unknownPairs * tfIdf(1, 1 / this.#lexicon.books) ** 2,
      );
    }
    this.#addTitle(title, headShare * shares.title);
    this.#addLines(wordsOnly || (isDescription && words < OPENING_WORDS) ? undefined : shape);
    while (this.#size % 4 > 0) this.#add(0, 0);
    for (let theme = 0; theme < THEMES; theme++) this.#add(this.#lexicon.terms.length + theme, 0);
    const row = { columns: columns.subarray(0, this.#size), values: values.subarray(0, this.#size) };
    return packProfile(row, placed, { words, misreading: misreadingOf(run.strays.value, words) });
  }

  /** Adds some of the entries that were looked up, by TF-IDF. */
  #keep(start: number, end: number, share: number, unknownSquares: number): void {
    const { columns, values } = this.#kernel.arrays;
    const first = this.#size;
    for (let at = start; at < end; at++) this.#add(columns[at], tfIdf(values[at], this.#lexicon.rates[columns[at]]));
    this.#kernel.run.scale(first, this.#size, share, unknownSquares);
  }

  /** Words that no other title has still take their share, or a short title's "The" would weigh as much as a long title. */
  #addTitle(title: TitleTerms, share: number): void {
    const start = this.#size;
    let unknownSquares = 0;
    title.forEach((count, term) => {
      const column = this.#kernel.run.columnOf(term);
      if (column < 0) unknownSquares += tfIdf(count, 1 / this.#lexicon.books) ** 2;
      else this.#add(column, tfIdf(count, this.#lexicon.rates[column]));
    });
    this.#kernel.run.scale(start, this.#size, share, unknownSquares);
  }

  /** Rows hold no negative values, and adding the same to every book changes no ranking. */
  #addLines(shape: Float64Array | undefined): void {
    for (let kind = 0; kind < LINE_KINDS; kind++) {
      const { mean, spread } = this.#lexicon.lines[kind];
      const deviations = shape ? Math.max(-3, Math.min(3, (shape[kind] - mean) / (spread + 0.05))) : 0;
      this.#add(this.#first.lines + kind, (deviations + 3) * Math.sqrt(this.#settings.shares.lines / LINE_KINDS));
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
