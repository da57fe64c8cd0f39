// A block's signature has bits set for each word in it, each run of four letters, and the three and seven letters from
// each word's start. Runs go on into the next word, which tells a phrase from its words.
import { FREE, filled, gapAt, HARD_GAP, letters, MOST_LETTERS, NO_GAP, originOf, pointAt } from "./letters.part.as";

/** A sixth as many bits as a block has. */
export const ROWS: u32 = 21_760;
const LONGEST_WORD: usize = 24;

/** A byte for each row, with one bit for each of eight blocks. */
export const signatures: usize = FREE + 16 * MOST_LETTERS;

function mark(hash: u32, bit: u32): void {
  const row = <usize>((<u64>hash * ROWS) >> 32);
  store<u8>(row, load<u8>(row, signatures) | bit, signatures);
}

function mixed(hash: u32): u32 {
  return (hash ^ (hash >>> 15)) * 0x846ca68b;
}

function signWordsFrom(first: usize, bit: u32): void {
  const opening = load<u32>(first, letters) & 0xffffff;
  if (first + 3 <= filled) mark(mixed(opening * 0x7feb352d), bit);
  if (first + 7 <= filled) mark(mixed(opening * 0x2c1b3c6d + load<u32>(first + 3, letters) * 0x297a2d39), bit);
  let hash: u32 = 0x811c9dc5;
  for (let at = first, last = min(filled, first + LONGEST_WORD); at < last; ) {
    hash = (hash ^ pointAt(at)) * 0x9e3779b1;
    const gap = gapAt(++at);
    if (gap === NO_GAP) continue;
    // A short word has few runs to tell it by, so words set several bits.
    const own = mixed(hash);
    mark(own, bit);
    mark(own * 0x7feb352d, bit);
    mark(own * 0x2c1b3c6d, bit);
    mark(own * 0x297a2d39, bit);
    if (gap === HARD_GAP) break;
  }
}

/** Adds the folded letters that come from byte `from` or later to the signature that has `bit`. */
export function sign(from: u32, bit: u32): void {
  let first: usize = 0;
  while (first < filled && originOf(first) < from) first++;
  for (let at = first; at + 4 <= filled; at++) mark(mixed(load<u32>(at, letters) * 0x9e3779b1), bit);
  for (let at = first; at < filled; at++) if (gapAt(at) !== NO_GAP) signWordsFrom(at, bit);
}
