import { columnOf, type Lexicon } from "../../text/lexicon.ts";
import { type LocatedWords, locateWords } from "../../text/locate-words.ts";
import { excessWeight, PRIOR_COUNT } from "../../text/profiler.ts";
import type { WordWeights } from "../method.ts";

/** Pages count from 0, and offsets are into that page's text. */
export interface Passage {
  page: number;
  start: number;
  end: number;
  /** Comparable with other passages' scores under the same model, not with books' scores. */
  score: number;
  /** The words that speak most for it, in reading order. */
  words: { start: number; end: number; weight: number }[];
}

export interface WeighedBook {
  /** The weightiest first. */
  passages: Passage[];
  /** The mean score of each of some equal stretches, from the book's start to its end. */
  strip: Pick<Passage, "page" | "start" | "score">[];
}

/** A passage ends with the first sentence that takes it past the least length. */
const PASSAGE_WORDS = { least: 70, most: 140 };
const MARKED_STEMS = 8;
/** Keeps a heading of two good words from outweighing a paragraph. */
const PRIOR_SQUARES = 1;

/** Finds where a book is most like the genre. */
export function weighPassages(
  { lexicon, weights }: WordWeights,
  pages: readonly string[],
  { count = 5, strip = 100 }: { count?: number; strip?: number } = {},
): WeighedBook {
  const all = pages.flatMap((text, page) => {
    const words = locateWords(text);
    return [...cut(text, words)].map(([first, after]) => {
      const gains = stemGains(words.hashes.slice(first, after), lexicon, weights);
      const score = [...gains.values()].reduce((sum, gain) => sum + gain, 0);
      return { page, start: words.starts[first], score, words, first, after, gains };
    });
  });
  const weightiest = all.toSorted((one, other) => other.score - one.score).slice(0, count);
  const stretches = Math.min(strip, all.length);
  return {
    passages: weightiest.map(({ page, start, score, words, first, after, gains }) => {
      const last = words.ends[after - 1];
      const closing = /^\p{P}*/u.exec(pages[page].slice(last, last + 3)) as RegExpExecArray;
      return { page, start, end: last + closing[0].length, score, words: marked(words, first, after, gains) };
    }),
    strip: Array.from({ length: stretches }, (_, at) => {
      const stretch = all.slice(
        Math.floor((at * all.length) / stretches),
        Math.floor(((at + 1) * all.length) / stretches),
      );
      const { page, start } = stretch[0];
      return { page, start, score: stretch.reduce((sum, { score }) => sum + score / stretch.length, 0) };
    }),
  };
}

/** Each passage's first word, and the one after its last. */
function* cut(text: string, { starts, ends }: LocatedWords): Generator<[number, number]> {
  for (let first = 0, after = 0; first < starts.length; first = after) {
    const most = Math.min(first + PASSAGE_WORDS.most, starts.length);
    after = Math.min(first + PASSAGE_WORDS.least, most);
    while (after < most && !/[.!?。]/.test(text.slice(ends[after - 1], starts[after]))) after++;
    yield [first, after];
  }
}

/** What each stem adds to a passage that is weighed like a book of its own. */
function stemGains(hashes: readonly number[], lexicon: Lexicon, weights: Float32Array): Map<number, number> {
  const counts = new Map<number, number>();
  for (const hash of hashes) counts.set(hash, (counts.get(hash) ?? 0) + 1);
  const gains = new Map<number, number>();
  let squares = PRIOR_SQUARES;
  for (const [hash, count] of counts) {
    const column = columnOf(lexicon, hash);
    if (column < 0) continue;
    const value = excessWeight(count / (hashes.length * lexicon.rates[column] + PRIOR_COUNT));
    gains.set(hash, value * weights[column]);
    squares += value ** 2;
  }
  for (const [hash, gain] of gains) gains.set(hash, gain / Math.sqrt(squares));
  return gains;
}

function marked(words: LocatedWords, first: number, after: number, gains: Map<number, number>): Passage["words"] {
  const least = Math.max([...gains.values()].sort((one, other) => other - one)[MARKED_STEMS] ?? 0, 0);
  return words.hashes.slice(first, after).flatMap((hash, at) => {
    const weight = gains.get(hash) ?? 0;
    return weight > least ? { start: words.starts[first + at], end: words.ends[first + at], weight } : [];
  });
}
