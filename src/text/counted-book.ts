import { LINE_KINDS, TITLE, termIn } from "./terms.ts";
import { scanWords } from "./word-scanner.ts";

/** Each term of a title, with its count. */
export type TitleTerms = Map<number, number>;

/** What is known of a book without reading it again. */
export interface CountedBook {
  counts: Uint8Array;
  title: TitleTerms;
  /** Its source lists words, not a text, so it has neither an opening nor lines. */
  wordsOnly: boolean;
  /** It only tells what is sought: its title counts in full, and if it is brief its lines mean nothing. */
  isDescription?: boolean;
}

/** Old titles run on, so a word this far in counts half, and one past the limit not at all. */
const TITLE_WORDS = { halving: 30, limit: 400 };

export function titleTerms(title: string): TitleTerms {
  const counts = new Map<number, number>();
  let place = 0;
  const note = (words: number, hashes: Uint32Array): void => {
    for (let at = 0; at < words && place < TITLE_WORDS.limit; at++, place++) {
      const term = termIn(TITLE, hashes[at]);
      counts.set(term, (counts.get(term) ?? 0) + 1 / (1 + place / TITLE_WORDS.halving));
    }
  };
  // A title that names a library is no stamp.
  scanWords(Buffer.from(title), false, note, []);
  return counts;
}

/** How many words a book has, and the root of their share in each kind of line. `entries` are its known terms. */
export function linesOf(
  { columns, values }: { columns: Uint16Array; values: Float32Array },
  entries: number,
  firstColumn: number,
): { words: number; shape: Float64Array } {
  const shape = new Float64Array(LINE_KINDS);
  let words = 0;
  for (let at = entries - 1; columns[at] >= firstColumn; at--) {
    shape[columns[at] - firstColumn] = values[at];
    words += values[at];
  }
  for (let kind = 0; kind < LINE_KINDS; kind++) shape[kind] = Math.sqrt(shape[kind] / (words || 1));
  return { words, shape };
}
