import type { Span } from "./notices.ts";
import { scanWords, wordKernel } from "./word-scanner.ts";

/** The words of a text in reading order: each one's hash, and where it stands as `slice` counts. */
export interface LocatedWords {
  hashes: number[];
  starts: number[];
  ends: number[];
}

/** The very words that `countWords` counts. */
export function locateWords(text: string, notices?: readonly Span[]): LocatedWords {
  const utf8 = Buffer.from(text);
  const kernel = wordKernel();
  const located: LocatedWords = { hashes: [], starts: [], ends: [] };
  let byte = 0;
  let index = 0;
  const indexOf = (wanted: number): number => {
    for (; byte < wanted; byte++) index += utf8[byte] >= 0xf0 ? 2 : Number((utf8[byte] & 0xc0) !== 0x80);
    return index;
  };
  scanWords(
    utf8,
    true,
    (words, hashes) => {
      for (let word = 0; word < words; word++) {
        located.hashes.push(hashes[word]);
        located.starts.push(indexOf(kernel.firstOrigin(word)));
        const last = indexOf(kernel.lastOrigin(word));
        located.ends.push(last + ((text.codePointAt(last) as number) > 0xffff ? 2 : 1));
      }
    },
    notices,
  );
  return located;
}

/** A word as it is shown to the reader: whole again if a line's end split it, in lower case and modern letters. */
export function displayed(word: string): string {
  return word
    .replaceAll("\u0364", "\u0308")
    .replaceAll("ꝛ", "r")
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "")
    .normalize("NFKC")
    .toLowerCase();
}
