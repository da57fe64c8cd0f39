// Two printings of a text share many words that occur just once in each, and have them in the same order.
// Two books on one subject share such words too, but in no order. OCR errors only thin them out.
import { countWords, decodeCounts } from "../../text/word-counts.ts";
import { scanWords } from "../../text/word-scanner.ts";
import { WORD_HASHES } from "./sketch.ts";

const MOST_WORDS = 3000;
const MARGIN_OVER_CHANCE = { words: 2, share: 0.1 };

// All zero between calls.
const marks = new Uint16Array(WORD_HASHES);

/** The words that occur once in a text, in reading order. Of many, those with the lowest hashes, as in MinHash. */
export function loneWords(utf8: Uint8Array): Uint32Array {
  const { hashes, counts } = decodeCounts(countWords(utf8).counts);
  const kept = hashes.filter((_, at) => counts[at] === 1).subarray(0, MOST_WORDS);
  for (const word of kept) marks[word] = 1;
  const inOrder: number[] = [];
  scanWords(utf8, false, (found, words) => {
    for (let at = 0; at < found; at++) if (marks[words[at]]) inOrder.push(words[at]);
  });
  for (const word of kept) marks[word] = 0;
  return Uint32Array.from(inOrder);
}

/** The length of the longest rising subsequence, by patience sorting. */
function longestRise(places: readonly number[]): number {
  const ends: number[] = [];
  for (const place of places) {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (ends[middle] < place) low = middle + 1;
      else high = middle;
    }
    ends[low] = place;
  }
  return ends.length;
}

/** Whether more of two texts' lone words are in the same order than the 2√n that chance puts there. */
export function isSameText(one: Uint32Array, other: Uint32Array): boolean {
  for (let at = 0; at < one.length; at++) marks[one[at]] = at + 1;
  const places: number[] = [];
  for (let at = 0; at < other.length; at++) if (marks[other[at]]) places.push(marks[other[at]]);
  for (let at = 0; at < one.length; at++) marks[one[at]] = 0;
  const { words, share } = MARGIN_OVER_CHANCE;
  return longestRise(places) >= 2 * Math.sqrt(places.length) + words + share * places.length;
}
