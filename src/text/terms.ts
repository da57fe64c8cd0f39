// A term is a number for anything that is counted. Each kind has a range of its own, in this order.

/** Hashed stems of the text lie below this, and those of its opening words from here. */
export const OPENING = 2 ** 21;
export const TITLE = OPENING + 2 ** 18;
/** Pairs of neighbouring words near the start. */
export const PAIRS = TITLE + 2 ** 18;
/** Words in lines of each length. */
export const LINES = PAIRS + 2 ** 19;

/** The most words in a heading, short verse, long verse, a line of prose and a short paragraph. Long ones come last. */
export const LONGEST_LINES = [3, 7, 10, 16, 54];
export const LINE_KINDS = LONGEST_LINES.length + 1;

/** About a title page. */
export const OPENING_WORDS = 50;
/** About an abstract, or a title page and what follows it. */
export const PAIRED_WORDS = 250;

/** A text is cut into so many slices with equal numbers of words, to say where in it a stem stands. */
export const SLICES = 64;

/** The term for a word's hash where it stands in the opening or the title. */
export function termIn(range: typeof OPENING | typeof TITLE, hash: number): number {
  return range + (hash >> 3);
}

export function pairTerm(first: number, second: number): number {
  return PAIRS + (Math.imul(Math.imul(first, 0x7feb352d) ^ second, 0x2c1b3c6d) >>> 13);
}
