import { LOOKS, type MeasuredLine } from "./analysis.ts";
import type { LineRows } from "./lines.ts";
import { meanDown, type Plane } from "./plane.ts";
import { meanOf, quantile } from "./series.ts";

/** The last looks are the line's ink in so many equal parts of the column. */
export const PROFILE_PARTS = 16;

/** Measures each line of a level strip, in the strip's own pixels, and drops those that are only specks. */
export function measureLines(strip: Plane, rows: LineRows[], lineHeight: number): MeasuredLine[] {
  const { width } = strip;
  const [core, above, below, over, under] = Array.from({ length: 5 }, () => new Float32Array(width));
  const lines: MeasuredLine[] = [];
  for (const { top, coreTop, coreBottom, bottom } of rows) {
    const size = coreBottom - coreTop;
    const first = Math.round(coreTop);
    const last = Math.max(first + 1, Math.round(coreBottom));
    const reach = Math.max(1, Math.round(0.45 * size));
    meanDown(strip, first, last, core);
    meanDown(strip, Math.floor(coreTop + 0.2) - reach, Math.floor(coreTop + 0.2), above);
    meanDown(strip, Math.ceil(coreBottom - 0.2), Math.ceil(coreBottom - 0.2) + reach, below);
    // An upright rule also inks the white between lines, where a letter does not.
    const [upper, lower] = [Math.max(top, first - 2 * reach - 1), Math.min(bottom, last + 2 * reach)];
    meanDown(strip, upper, upper + 1, over);
    meanDown(strip, lower, lower + 1, under);
    const margin = Math.min(1.2 * lineHeight, width / 2);
    let [sum, squares] = [0, 0];
    for (let x = 0; x < width; x++) {
      const upright =
        x < margin || x > width - margin
          ? 1.5 * Math.max(over[x], under[x]) * Math.min(1, 4 * Math.min(over[x], under[x]))
          : 0;
      const ink = core[x] > upright ? core[x] - upright : 0;
      core[x] = ink;
      sum += ink;
      squares += ink * ink;
    }
    if (sum < 0.15 * lineHeight) continue;
    const weight = squares / sum;
    const letter = Math.max(size, 0.3 * lineHeight);
    const surest = extentOf(core, 0.3 * weight, 0.22);
    // Faint print has wider gaps within it.
    const isFaint = meanOf(core, ...surest) < 0.3;
    const [start, end] = isFaint ? extentOf(core, 0.22 * weight, 0.13) : surest;
    if (end - start < 0.7 * lineHeight) continue;
    const [looseStart, looseEnd] = looseExtentOf(core, 0.45 * weight, letter, start, end);
    const ink = meanOf(core, start, end);
    const share = (part: Float32Array, from: number, to: number): number => meanOf(part, from, to) / (1.5 * ink);
    const spaces = spacesOf(core, 0.25 * weight, start, end).filter((space) => space > 0.5 * letter);
    let change = 0;
    for (let x = start + 1; x < end; x++) change += Math.abs(core[x] - core[x - 1]);

    const looks = new Float32Array(LOOKS);
    looks.set([
      ink,
      ink / weight,
      (change * letter) / (5 * ink * (end - start)),
      share(above, start, end),
      share(below, start, end),
      // A capital rises above the small letters at the very start; punctuation leaves the very end light.
      share(above, start, start + 0.7 * letter),
      share(above, start + 0.7 * letter, start + 1.5 * letter),
      share(core, start, start + letter) / 1.5,
      share(core, end - 0.8 * letter, end) / 1.5,
      share(below, end - letter, end + 0.7 * letter),
      Math.sqrt(Math.max(0, ...spaces) / (16 * letter)),
      quantile(spaces, 0.5) / (4 * letter),
      (spaces.length * letter * 4) / (end - start),
      Math.sqrt((start - looseStart) / width),
      Math.sqrt((looseEnd - end) / width),
      Math.sqrt(Math.max(0, 1 - (ink * (end - start)) / sum)),
    ]);
    for (let part = 0; part < PROFILE_PARTS; part++) {
      const [from, to] = [(part * width) / PROFILE_PARTS, ((part + 1) * width) / PROFILE_PARTS];
      looks[LOOKS - PROFILE_PARTS + part] = share(core, from, to);
    }
    lines.push({ x: 0, y: (coreTop + coreBottom) / 2, size, start, end, looks });
  }
  return lines;
}

/** The stretch richest in ink, where each blank pixel costs a little: it spans word spaces but not stray specks. */
function extentOf(ink: Float32Array, dark: number, cost: number): [number, number] {
  let [start, end, best, from, sum] = [0, 0, 0, 0, 0];
  const [faint, unit] = [0.6 * dark, 1 / (2.4 * dark)];
  for (let x = 0; x < ink.length; x++) {
    if (sum <= 0) {
      from = x;
      sum = 0;
    }
    sum += (ink[x] > faint ? Math.min(1, (ink[x] - faint) * unit) : 0) - cost;
    if (sum > best) {
      best = sum;
      start = from;
      end = x + 1;
    }
  }
  return [start, end];
}

/** The extent with any outlying word or figure, such as a price at the end of a row. */
function looseExtentOf(ink: Float32Array, dark: number, letter: number, start: number, end: number): [number, number] {
  const outermost = (from: number, to: number, step: number): number => {
    let [run, began] = [0, from];
    for (let x = from; x !== to; x += step) {
      if (run <= 0) began = x;
      run = Math.max(0, run + (ink[x] > dark ? 1 : -0.4));
      if (run > 0.8 * letter) return began;
    }
    return to;
  };
  return [outermost(0, start, 1), outermost(ink.length - 1, end - 1, -1) + 1];
}

function spacesOf(ink: Float32Array, dark: number, start: number, end: number): number[] {
  const spaces: number[] = [];
  for (let x = start, run = 0; x < end; x++) {
    if (ink[x] < dark) run++;
    else {
      if (run > 1) spaces.push(run);
      run = 0;
    }
  }
  return spaces;
}
