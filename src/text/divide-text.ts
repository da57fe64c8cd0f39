// Label files name the pages that are made here, so the same text must always be divided in the same way.

const NEWLINE = 10;
const BLANK = 32;
const PAGE_BYTES = { least: 1600, most: 3200 };
/** What is left when a page begins is not divided unless it is longer. */
export const LONGEST_DIVIDED_PAGE = PAGE_BYTES.least + PAGE_BYTES.most;
/** The best place to end a page comes first. */
const BREAKS = ["\n\n", "\n", ". ", "。", " "].map((text) => Buffer.from(text));

/** Where each page after the first starts, if the text from `start` up to `end` is divided into pages of about 400 words. */
export function* divisions(utf8: Buffer, start: number, end: number): Generator<number> {
  for (let at = start; end - at > LONGEST_DIVIDED_PAGE; ) {
    at = bestBreak(utf8, at + PAGE_BYTES.least, at + PAGE_BYTES.most);
    yield at;
  }
}

/** The words after a break choose among equal ones, so that a correction moves only the breaks near it. */
function bestBreak(utf8: Buffer, from: number, to: number): number {
  const stretch = utf8.subarray(from, to);
  for (const mark of BREAKS) {
    let best = -1;
    let least = Number.POSITIVE_INFINITY;
    for (let at = stretch.indexOf(mark); at >= 0; at = stretch.indexOf(mark, at + 1)) {
      const after = from + at + mark.length;
      const isInGap = utf8[after] === NEWLINE || (mark[0] !== NEWLINE && utf8[after] === BLANK);
      const lot = hashAt(utf8, after);
      if (isInGap || lot >= least) continue;
      best = after;
      least = lot;
    }
    if (best >= 0) return best;
  }
  let end = to;
  while (end > from && (utf8[end] & 0xc0) === 0x80) end--;
  return end;
}

function hashAt(utf8: Buffer, at: number): number {
  let hash = 0;
  for (let word = 0; word < 16; word += 4)
    hash = Math.imul(hash ^ (hash >>> 15) ^ utf8.readInt32LE(at + word), 0x9e3779b1);
  return hash >>> 0;
}
