// The loops over a book's terms. The caller places stored counts at `free`, and `decode` unpacks them after that.
const TERMS: usize = (10 << 18) + 32;
const COLUMNS: usize = 1 << 16;
/** The leading bits of an excess as a float are its step: enough to look up its weight, and to pick the heaviest. */
export const STEP_SHIFT = 19;
const STEPS: usize = 1 << (31 - STEP_SHIFT);

export const stepWeights: usize = 1024;
const sizes: usize = stepWeights + STEPS * 4;
export const known: usize = sizes + STEPS * 4;
export const rates: usize = known + COLUMNS * 4;
export const columns: usize = rates + COLUMNS * 4;
export const values: usize = columns + COLUMNS * 2;
/** For each 32 terms: a bit for each that is known, then the first one's column. It fits the processor's cache. */
const groups: usize = values + COLUMNS * 4;
/** How many books have each term, as far as a byte can tell. */
const holders: usize = groups + TERMS / 4;
export const free: usize = holders + TERMS;
memory.grow(<i32>(free >> 16) + 1);

/** Writes each term and its count, in the format that word-counts.ts describes, as a pair of numbers from `pairs` on. */
export function decode(size: usize, pairs: usize): usize {
  let out = pairs;
  for (let at: usize = 0, term: u32 = 0; at < size; at += 3) {
    term += load<u16>(at, free);
    let count: u32 = load<u8>(at, free + 2);
    if (count === 0) continue;
    if (count === 255) {
      count = load<u32>(at, free + 3);
      at += 4;
    }
    store<u32>(out, term);
    store<u32>(out, count, 4);
    out += 8;
  }
  return (out - pairs) >> 3;
}

export function addHolder(term: usize): void {
  const more: u32 = load<u8>(term, holders) + 1;
  store<u8>(term, more - (more >> 8), holders);
}

export function addHolders(pairs: usize, count: usize): void {
  for (let at = pairs, end = pairs + count * 8; at < end; at += 8) inline.always(addHolder(load<usize>(at)));
}

function bump(place: usize): void {
  store<u32>(place * 4, load<u32>(place * 4, sizes) + 1, sizes);
}

/** Adds to the `count` known terms those of a range that most books have, and gives the new count. */
export function keepCommonest(count: usize, start: usize, end: usize, fewest: u32, most: u32): usize {
  memory.fill(sizes, 0, 256 * 4);
  for (let term = start; term < end; term++) if (load<u8>(term, holders) >= fewest) bump(load<u8>(term, holders));
  let least: u32 = 255;
  let room = <i32>most;
  for (; least > fewest && load<i32>(least * 4, sizes) < room; least--) room -= load<i32>(least * 4, sizes);
  for (let term = start; term < end; term++) {
    const books = load<u8>(term, holders);
    if (books >= least && (books > least || room-- > 0)) store<usize>(count++ * 4, term, known);
  }
  return count;
}

export function index(count: i32): void {
  for (let column = count - 1; column >= 0; column--) {
    const term = min(load<usize>(column * 4, known), TERMS - 1);
    const group = (term >> 5) * 8;
    store<u32>(group, load<u32>(group, groups) | (1 << (<u32>term)), groups);
    store<u32>(group, column, groups + 4);
  }
}

function isKnown(term: u32): u32 {
  return (load<u32>((term >> 5) * 8, groups) >> term) & 1;
}

function columnIfKnown(term: u32): u32 {
  const group = (term >> 5) * 8;
  return load<u32>(group, groups + 4) + popcnt(load<u32>(group, groups) & ((1 << term) - 1));
}

export function columnOf(term: u32): i32 {
  return isKnown(term) ? columnIfKnown(term) : -1;
}

/** Puts the known terms' columns and counts in `columns` and `values`. Each is written, as a branch would be a guess. */
export function lookUp(pairs: usize, count: usize): usize {
  let size: usize = 0;
  for (let at = pairs, end = pairs + count * 8; at < end; at += 8) {
    const term = load<u32>(at);
    store<u16>(size * 2, inline.always(columnIfKnown(term)), columns);
    store<f32>(size * 4, <f32>load<i32>(at, 4), values);
    size += inline.always(isKnown(term));
  }
  return size;
}

function rateOf(entry: usize): usize {
  return rates + <usize>load<u16>(entry * 2, columns) * 4;
}

export function addShares(size: usize, share: f32): void {
  for (let at: usize = 0; at < size; at++) {
    store<f32>(rateOf(at), load<f32>(rateOf(at)) + load<f32>(at * 4, values) * share);
  }
}

/** Keeps the first `size` entries that most exceed their expected counts, weighed by that excess. */
export function keepHeaviest(size: usize, words: f32, prior: f32, most: usize): usize {
  memory.fill(sizes, 0, STEPS * 4);
  for (let at: usize = 0; at < size; at++) {
    const excess = load<f32>(at * 4, values) / (words * load<f32>(rateOf(at)) + prior);
    const step = (reinterpret<u32>(excess) >> STEP_SHIFT) & (<u32>STEPS - 1);
    store<u32>(at * 4, step, values);
    bump(step);
  }
  let least = reinterpret<i32>(words + 1) >> STEP_SHIFT;
  let room = <i32>min(most, size);
  for (; least > 0 && load<i32>(least * 4, sizes) < room; least--) room -= load<i32>(least * 4, sizes);
  let kept: usize = 0;
  for (let at: usize = 0; at < size; at++) {
    const step = load<i32>(at * 4, values);
    store<u16>(kept * 2, load<u16>(at * 2, columns), columns);
    store<f32>(kept * 4, load<f32>(step * 4, stepWeights), values);
    const isTied = <i32>(step === least);
    room -= isTied;
    kept += <usize>(<i32>(step > least) | (isTied & <i32>(room >= 0)));
  }
  return kept;
}

/** Scales some values so that their squares, with `otherSquares` scaled alike, add up to `share`. */
export function scale(start: usize, end: usize, share: f32, otherSquares: f32): void {
  let squares = otherSquares;
  for (let at = start; at < end; at++) squares += load<f32>(at * 4, values) * load<f32>(at * 4, values);
  const factor = sqrt(share / squares);
  for (let at = start; at < end; at++) store<f32>(at * 4, load<f32>(at * 4, values) * factor, values);
}
