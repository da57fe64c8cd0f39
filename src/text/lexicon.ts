import { countBelow } from "../learners/count-below.ts";
import { LINE_KINDS, LINES, OPENING, TITLE, termIn } from "./terms.ts";
import { readTerms, type TermCounts } from "./word-counts.ts";
import { scanWords } from "./word-scanner.ts";

/** What is known of a book without reading it again. */
export interface CountedBook {
  counts: Uint8Array;
  title: string;
  /** Its source lists words, not a text, so it has neither an opening nor lines. */
  wordsOnly: boolean;
}

/** The terms that a collection's books share, and how usual each is. A term's place in `terms` is its column. */
export interface Lexicon {
  books: number;
  /** Ascending. */
  terms: Uint32Array;
  /** For a stem of the text, its mean share of a book's words. For the others, the share of books that have it. */
  rates: Float32Array;
  /** The mean and the standard deviation of each of `lineShape`'s figures. */
  lines: { mean: number; spread: number }[];
}

/** Each range's end, the fewest books that a term must be in, and the most terms kept. Columns must fit 16 bits. */
const RANGES = [
  { end: OPENING, fewestBooks: 3, mostTerms: 47_000 },
  { end: TITLE, fewestBooks: 2, mostTerms: 7_000 },
  { end: LINES, fewestBooks: 2, mostTerms: 11_000 },
];
/** A word this far into a title counts half: old titles run on. */
const TITLE_HALVING = 30;

/** Each term of a title, with its count. */
export function titleTerms(title: string): Map<number, number> {
  const counts = new Map<number, number>();
  let place = 0;
  scanWords(
    Buffer.from(title),
    false,
    (words, hashes) => {
      for (let at = 0; at < words; at++) {
        const term = termIn(TITLE, hashes[at]);
        counts.set(term, (counts.get(term) ?? 0) + 1 / (1 + place++ / TITLE_HALVING));
      }
    },
    [],
  );
  return counts;
}

export function wordTotal({ terms, counts }: TermCounts): number {
  let total = 0;
  for (let at = countBelow(terms, LINES); at < terms.length; at++) total += counts[at];
  return total;
}

/** The root of the share of words in each kind of line. */
export function lineShape(book: TermCounts): number[] {
  const shape = new Array<number>(LINE_KINDS).fill(0);
  const words = wordTotal(book);
  for (let at = countBelow(book.terms, LINES); at < book.terms.length; at++) {
    shape[book.terms[at] - LINES] = Math.sqrt(book.counts[at] / words);
  }
  return shape;
}

export function makeLexicon(sample: readonly number[], read: (unit: number) => CountedBook): Lexicon {
  // Side by side for each term, so that one cache miss fetches both: its books, and the sum of its shares.
  const sums = new Float32Array(2 * LINES);
  const shapes: number[][] = [];
  for (const unit of sample) {
    const { counts, title } = read(unit);
    const book = readTerms(counts);
    addShares(sums, book);
    shapes.push(lineShape(book));
    for (const term of titleTerms(title).keys()) sums[2 * term]++;
  }
  const books = shapes.length;
  const terms = Uint32Array.from(
    RANGES.flatMap(({ end, fewestBooks, mostTerms }, at) =>
      commonest(sums, RANGES[at - 1]?.end ?? 0, end, Math.min(fewestBooks, Math.ceil(books / 10) || 1), mostTerms),
    ),
  );
  const rates = new Float32Array(terms.length).map(
    (_, at) => sums[2 * terms[at] + Number(terms[at] < OPENING)] / books,
  );
  const lines = Array.from({ length: LINE_KINDS }, (_, kind) => {
    const mean = shapes.reduce((sum, shape) => sum + shape[kind] / books, 0);
    return { mean, spread: Math.sqrt(shapes.reduce((sum, shape) => sum + (shape[kind] - mean) ** 2 / books, 0)) };
  });
  return { books, terms, rates, lines };
}

function addShares(sums: Float32Array, book: TermCounts): void {
  const { terms, counts } = book;
  const share = 1 / wordTotal(book);
  for (let at = 0, end = countBelow(terms, LINES); at < end; at++) {
    sums[2 * terms[at]]++;
    sums[2 * terms[at] + 1] += counts[at] * share;
  }
}

function commonest(sums: Float32Array, start: number, end: number, fewestBooks: number, most: number): number[] {
  const terms: number[] = [];
  for (let term = start; term < end; term++) if (sums[2 * term] >= fewestBooks) terms.push(term);
  if (terms.length <= most) return terms;
  const books = new Uint32Array(terms.length).map((_, at) => sums[2 * terms[at]]).sort();
  const least = books[books.length - most];
  let ties = countBelow(books, least + 1) - (books.length - most);
  return terms.filter((term) => sums[2 * term] > least || (sums[2 * term] === least && ties-- > 0));
}
