import { countWords, decodeCounts } from "../../text/word-counts.ts";
import { scanWords } from "../../text/word-scanner.ts";
import { WORD_HASHES } from "./sketch.ts";

const MOST_WORDS = 3000;

// All zero between calls.
const marks = new Uint8Array(WORD_HASHES);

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
