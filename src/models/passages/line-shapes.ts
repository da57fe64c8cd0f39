// A line's shape is a few bytes, each of which names one combination of its traits and its neighbours'.

import type { TextLine } from "../../text/text-line.ts";
import { FIRST, isFull, sharedEnding } from "../../text/text-line.ts";

export const SHAPE_BYTES = 7;
/** Each byte has so many values at most, and as many columns of its own. */
export const SHAPE_VALUES = 256;

/** How many of the rising `limits` a value has reached. */
function band(value: number, limits: readonly number[]): number {
  let reached = 0;
  while (reached < limits.length && value >= limits[reached]) reached++;
  return reached;
}

const FILLS = [0.3, 0.5, 0.7, 0.85, 1.1];
const ROUGH_FILLS = [0.4, 0.85];
const CAPITAL_SHARES = [0.04, 0.1, 0.2, 0.5];
const CAPITALISED_SHARES = [0.01, 0.2, 0.4, 0.7];
const LENGTHS = [10, 20, 30, 40, 50, 60, 70];
const LENGTH_CHANGES = [3, 6, 12, 24];
const DIGITS = [1, 3];
const LAST_KINDS = 7;
const FILL_BANDS = FILLS.length + 1;

export function writeShape(lines: readonly TextLine[], at: number, width: number, out: Uint8Array, to: number): void {
  const line = lines[at];
  const before = at > 0 ? lines[at - 1] : line;
  const next = at + 1 < lines.length ? lines[at + 1] : line;
  const { first, length } = line;
  const roughFill = band(length / width, ROUGH_FILLS);
  const endBefore = Math.min(before.last, 3);
  const rhymes = at > 0 && Math.max(sharedEnding(line, before), at > 1 ? sharedEnding(line, lines[at - 2]) : 0) >= 2;
  out[to] = (first * LAST_KINDS + line.last) * FILL_BANDS + band(length / width, FILLS);
  out[to + 1] =
    (band(line.capitals / length, CAPITAL_SHARES) * 3 + band(line.digits, DIGITS)) * 4 + Math.min(line.stops, 3);
  out[to + 2] = ((first * 4 + next.first) * 4 + before.first) * 4 + endBefore;
  out[to + 3] =
    (band(Math.abs(length - next.length), LENGTH_CHANGES) * 3 + roughFill) * 8 +
    flags(rhymes, isFull(line, next, width), next.first === FIRST.capital);
  out[to + 4] = band(line.capitalisedWords / Math.max(line.words, 1), CAPITALISED_SHARES) * 8 + band(length, LENGTHS);
  out[to + 5] =
    (Math.min(line.commas, 3) * 2 + Number(line.startsInCapitals)) * 8 +
    flags(line.apostrophes > 0, line.exclamations > 0, line.colons > 0);
  out[to + 6] = ((first * 4 + endBefore) * 2 + Number(isFull(before, line, width))) * 3 + roughFill;
}

function flags(first: boolean, second: boolean, third: boolean): number {
  return 4 * Number(first) + 2 * Number(second) + Number(third);
}

/** From the first byte of a line's shape: whether a paragraph, a heading or a line of verse may end with it. */
export function isShortShape(byte: number): boolean {
  return byte % FILL_BANDS < FILLS.length - 1;
}

export function startsSmallShape(byte: number): boolean {
  return Math.floor(byte / FILL_BANDS / LAST_KINDS) === FIRST.small;
}
