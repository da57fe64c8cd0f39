// The loops over a book's terms. The caller places stored counts at `free`, and `decode` unpacks them after that.
const TERMS: usize = (12 << 18) + 32;
const STEMS: u32 = 1 << 21;
const TERM_MASK: u32 = (1 << 24) - 1;
const SLICES: usize = 64;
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
/** The slice of each entry, from 1, or 0. */
const slices: usize = values + COLUMNS * 4;
/** From 0 to 1 for each column: what its weight in a profile is multiplied by. */
export const trust: usize = slices + COLUMNS;
/** For each column: how many books have it, and how many cleanly read ones. */
export const support: usize = trust + COLUMNS * 4;
/** What `keepPlaced` writes: where each slice's columns end, then the columns. */
export const placed: usize = support + COLUMNS * 8;
const candidates: usize = placed + (SLICES + COLUMNS) * 2;
/** For each 32 terms: a bit for each that is known, then the first one's column. It fits the processor's cache. */
const groups: usize = candidates + COLUMNS * 4 + 16;
/** How many books have each term, as far as a byte can tell. */
const holders: usize = groups + TERMS / 4;
export const free: usize = holders + TERMS;
memory.grow(<i32>(free >> 16) + 1);

/** How many of the stems last looked up were unknown, and used only once. */
export let strays: u32 = 0;

/**
 * Reads the format that word-counts.ts describes, and writes two numbers for each term from `pairs` on: the term with its
 * slice in the top byte, and its count.
 */
export function decode(size: usize, pairs: usize): usize {
  let out = pairs;
  for (let at: usize = 0, term: u32 = 0; at < size; at += 3) {
    term += load<u16>(at, free);
    const code: u32 = load<u8>(at, free + 2);
    if (code === 0) continue;
    const inSlice = -(<u32>(code > 63));
    let count = code >> (6 & inSlice);
    let slice = ((code & 63) + 1) & inSlice;
    if (code === 63) {
      count = load<u32>(at, free + 3);
      slice = load<u8>(at, free + 7);
      at += 5;
    }
    store<u32>(out, term | (slice << 24));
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
  for (let at = pairs, end = pairs + count * 8; at < end; at += 8) {
    inline.always(addHolder(load<u32>(at) & TERM_MASK));
  }
}

function bump(place: usize): void {
  store<u32>(place * 4, load<u32>(place * 4, sizes) + 1, sizes);
}

/** Adds to the `count` known terms those of a range that most books have, and gives the new count. */
export function keepCommonest(count: usize, start: usize, end: usize, fewest: u32, most: u32): usize {
  memory.fill(sizes, 0, 256 * 4);
  for (let term = start; term < end; term++) if (load<u8>(term, holders) >= fewest) bump(load<u8>(term, holders));
  let least: u32 = 255;
  let left = <i32>most;
  for (; least > fewest && load<i32>(least * 4, sizes) < left; least--) left -= load<i32>(least * 4, sizes);
  for (let term = start; term < end; term++) {
    const books = load<u8>(term, holders);
    if (books >= least && (books > least || left-- > 0)) store<usize>(count++ * 4, term, known);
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
  let lone: u32 = 0;
  for (let at = pairs, end = pairs + count * 8; at < end; at += 8) {
    const term = load<u32>(at) & TERM_MASK;
    const isThere = inline.always(isKnown(term));
    store<u16>(size * 2, inline.always(columnIfKnown(term)), columns);
    store<f32>(size * 4, <f32>load<i32>(at, 4), values);
    store<u8>(size, load<u8>(at, 3), slices);
    size += isThere;
    lone += <u32>(load<u32>(at, 4) === 1) & <u32>(term < STEMS) & ~isThere;
  }
  strays = lone;
  return size;
}

function rateOf(entry: usize): usize {
  return rates + <usize>load<u16>(entry * 2, columns) * 4;
}

function trustOf(entry: usize): f32 {
  return load<f32>(<usize>load<u16>(entry * 2, columns) * 4, trust);
}

function stepOf(value: f32): u32 {
  return (reinterpret<u32>(value) >> STEP_SHIFT) & (<u32>STEPS - 1);
}

/** The lowest step, at most `highest`, that is needed to keep `most` entries. `room` is then how many of it are. */
let room: i32 = 0;
function lowestStep(highest: i32, most: usize): i32 {
  let least = highest;
  let left = <i32>most;
  for (; least > 0 && load<i32>(least * 4, sizes) < left; least--) left -= load<i32>(least * 4, sizes);
  room = left;
  return least;
}

/** Writes to `placed` the first `size` entries that belong to a slice: of many, the most used here and elsewhere. */
export function keepPlaced(size: usize, most: usize): usize {
  let count: usize = 0;
  for (let at: usize = 0; at < size; at++) {
    store<u16>(count * 4, at, candidates);
    count += <usize>(load<u8>(at, slices) > 0);
  }
  if (count > most) count = keepMostUsed(count, most);
  memory.fill(placed, 0, SLICES * 2);
  for (let at: usize = 0; at < count; at++) takePlace(load<u16>(at * 4, candidates));
  for (let slice: usize = 0, start: u16 = 0; slice < SLICES; slice++) {
    const entries = load<u16>(slice * 2, placed);
    store<u16>(slice * 2, start, placed);
    start += entries;
  }
  for (let at: usize = 0; at < count; at++) {
    const entry = <usize>load<u16>(at * 4, candidates);
    store<u16>((SLICES + takePlace(entry)) * 2, load<u16>(entry * 2, columns), placed);
  }
  return SLICES + count;
}

function takePlace(entry: usize): usize {
  const counter = placed + <usize>load<u8>(entry, slices) * 2 - 2;
  const before = load<u16>(counter);
  store<u16>(counter, before + 1);
  return before;
}

function keepMostUsed(count: usize, most: usize): usize {
  memory.fill(sizes, 0, STEPS * 4);
  let highest: u32 = 0;
  for (let at: usize = 0; at < count; at++) {
    const entry = <usize>load<u16>(at * 4, candidates);
    const uses = load<f32>(entry * 4, values) * inline.always(trustOf(entry));
    const step = inline.always(stepOf(uses * uses * uses * load<f32>(rateOf(entry))));
    store<u16>(at * 4, step, candidates + 2);
    highest = max(highest, step);
    bump(step);
  }
  const least = lowestStep(highest, most);
  let kept: usize = 0;
  for (let at: usize = 0, left = room; at < count; at++) {
    const step = <i32>load<u16>(at * 4, candidates + 2);
    store<u16>(kept * 4, load<u16>(at * 4, candidates), candidates);
    const isTied = <i32>(step === least);
    left -= isTied;
    kept += <usize>(<i32>(step > least) | (isTied & <i32>(left >= 0)));
  }
  return kept;
}

export function addShares(size: usize, share: f32, isClean: bool): void {
  for (let at: usize = 0; at < size; at++) {
    const counters = <usize>load<u16>(at * 2, columns) * 8;
    store<u64>(counters, load<u64>(counters, support) + 1 + ((<u64>isClean) << 32), support);
    store<f32>(rateOf(at), load<f32>(rateOf(at)) + load<f32>(at * 4, values) * share);
  }
}

/** Keeps the first `size` entries that most exceed their expected counts, weighed by that excess. */
export function keepHeaviest(size: usize, words: f32, prior: f32, most: usize): usize {
  memory.fill(sizes, 0, STEPS * 4);
  for (let at: usize = 0; at < size; at++) {
    const trusted = load<f32>(at * 4, values) * inline.always(trustOf(at));
    const step = inline.always(stepOf(trusted / (words * load<f32>(rateOf(at)) + prior)));
    store<u32>(at * 4, step, values);
    bump(step);
  }
  const least = lowestStep(stepOf((words + 1) / prior), min(most, size));
  let kept: usize = 0;
  for (let at: usize = 0, left = room; at < size; at++) {
    const step = load<i32>(at * 4, values);
    store<u16>(kept * 2, load<u16>(at * 2, columns), columns);
    store<f32>(kept * 4, load<f32>(step * 4, stepWeights), values);
    const isTied = <i32>(step === least);
    left -= isTied;
    kept += <usize>(<i32>(step > least) | (isTied & <i32>(left >= 0)));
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
