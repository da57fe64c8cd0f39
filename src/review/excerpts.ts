import { groupBy } from "../basics/collections.ts";
import type { WordWeights } from "../models/method.ts";
import { weighPassages } from "../models/words/passages.ts";

/** A place in a book: a page from 0, an offset in its text, and how far along the whole it lies, from 0 to 1. */
export interface Place {
  page: number;
  start: number;
  along: number;
}

export interface Excerpt extends Place {
  text: string;
  /** The telling words, by their offsets in `text`. */
  words: { start: number; end: number; weight: number }[];
}

/** What a first look at a book shows. */
export interface BookPreview {
  pages: number;
  /** Only the words on each page are known, not their order, so each excerpt is a list of words. */
  wordsOnly: boolean;
  /** Whether a model chose the excerpts, the weightiest legible one first. If not, they are evenly spaced from the opening on. */
  weighed: boolean;
  excerpts: Excerpt[];
  /** The model's score for equal stretches of the book. */
  strip: (Place & { score: number })[];
}

const EXCERPTS = 6;
const STRETCHES = 96;
const EXCERPT_LENGTH = 700;
const SEPARATOR = " · ";

/** Pages of which only the counts are known become lists of their words, the commonest first. */
export function readablePages(pages: readonly string[], wordsOnly: boolean): string[] {
  if (!wordsOnly) return [...pages];
  return pages.map((page) =>
    [...groupBy(page.match(/\S+/g) ?? [], (word) => word)]
      .sort(([, one], [, other]) => other.length - one.length)
      .map(([word, { length }]) => (length > 1 ? `${word}\u00a0×${length}` : word))
      .join(SEPARATOR),
  );
}

function startsOf(pages: readonly string[]): number[] {
  const starts = [0];
  for (const { length } of pages) starts.push(starts[starts.length - 1] + length);
  return starts;
}

const PROBE_LENGTH = 160;

/** OCR makes stray marks and short runs of letters of a binding or a blank leaf. Print is mostly longer words. */
function isLegible(text: string): boolean {
  const inWords = text.match(/[\p{L}\p{M}]{4,}/gu)?.join("").length ?? 0;
  return inWords >= 0.4 * Math.max(text.length, PROBE_LENGTH / 4);
}

/** The first offset in the book from `from` up to `to` at which it can be read; `from` if there is none. */
function firstLegible(pages: readonly string[], starts: readonly number[], from: number, to: number): number {
  let page = 0;
  for (let offset = from; offset < to; ) {
    while (starts[page + 1] <= offset) page++;
    const stretch = pages[page].slice(offset - starts[page], offset - starts[page] + EXCERPT_LENGTH);
    const probe = stretch.slice(0, PROBE_LENGTH);
    if (isLegible(probe) && isLegible(stretch)) return offset;
    offset += probe.indexOf("\n") + 1 || probe.length;
  }
  return from;
}

function evenlySpaced(pages: readonly string[]): Excerpt[] {
  const starts = startsOf(pages);
  const length = starts[pages.length];
  const count = Math.min(EXCERPTS, Math.ceil(length / (2 * EXCERPT_LENGTH)));
  return Array.from({ length: count }, (_, at) => {
    const offset = firstLegible(pages, starts, Math.floor((at * length) / count), ((at + 0.5) * length) / count);
    const page = starts.findLastIndex((start) => start <= offset);
    const near = offset - starts[page];
    const start =
      near + (near > 0 && pages[page][near - 1] !== "\n" ? pages[page].slice(near, near + 100).search(/\s/) + 1 : 0);
    const stretch = pages[page].slice(start, start + (count > 1 ? 1 : 2) * EXCERPT_LENGTH);
    const isCut = start + stretch.length < pages[page].length;
    const text = isCut ? stretch.replace(/\s\S{0,40}$/, "") : stretch;
    return { page, start, along: (starts[page] + start) / length, text, words: [] };
  }).filter(({ text }) => text.trim());
}

function asWordList(excerpt: Excerpt): Excerpt {
  const weights = new Map(excerpt.words.map(({ start, end, weight }) => [excerpt.text.slice(start, end), weight]));
  const listed: Excerpt = { ...excerpt, start: 0, text: "", words: [] };
  for (const [word, weight] of [...weights].sort(([, one], [, other]) => other - one)) {
    const start = listed.text ? listed.text.length + SEPARATOR.length : 0;
    listed.text = listed.text ? listed.text + SEPARATOR + word : word;
    listed.words.push({ start, end: listed.text.length, weight });
  }
  return listed;
}

/** A few telling words can make a stretch of misread marks weigh most. */
function legibleFirst(excerpts: readonly Excerpt[]): Excerpt[] {
  return excerpts.toSorted((one, other) => Number(isLegible(other.text)) - Number(isLegible(one.text)));
}

export function previewOf(pages: readonly string[], wordsOnly: boolean, model?: WordWeights): BookPreview {
  const book = { pages: pages.length, wordsOnly };
  const weights = model && weighPassages(model, pages, { count: EXCERPTS, strip: STRETCHES });
  if (!weights?.passages.length) {
    return { ...book, weighed: false, excerpts: evenlySpaced(readablePages(pages, wordsOnly)), strip: [] };
  }
  const starts = startsOf(pages);
  const along = (page: number, start: number): number => (starts[page] + start) / starts[pages.length];
  const excerpts = weights.passages.map(({ page, start, end, words }) => ({
    page,
    start,
    along: along(page, start),
    text: pages[page].slice(start, end),
    words: words.map((word) => ({ start: word.start - start, end: word.end - start, weight: word.weight })),
  }));
  return {
    ...book,
    weighed: true,
    excerpts: wordsOnly ? excerpts.map(asWordList) : legibleFirst(excerpts),
    strip: weights.strip.map(({ page, start, score }) => ({
      page,
      start: wordsOnly ? 0 : start,
      along: along(page, start),
      score,
    })),
  };
}
