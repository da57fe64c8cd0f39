// Counts terms in a byte each, so that the table mostly stays in the processor's cache.
const TERMS: usize = (12 << 18) + 32;
const CARRY: u32 = 128;
/** For the same reason, terms share the notes of their last use. Two that do both seem to be used up to the later one. */
const LAST_MASK: usize = (1 << 17) - 1;
const SLICES: f32 = 64;
/** A stem belongs to a slice if its first and last use are no more than so many slices apart. */
const MOST_SPREAD: f32 = 3.5;
const TERM_MASK: usize = (1 << 24) - 1;

const places: usize = 1024;
const lasts: usize = places + (1 << 15);
const tallies: usize = lasts + (LAST_MASK + 1) * 4;
/** What has been taken out of a tally to keep it within its byte. Only a tally of `CARRY` or more can have any. */
const carried: usize = tallies + TERMS;
const distinct: usize = carried + TERMS * 4;
/** Where each of the distinct terms was first used. Like `lasts`, it counts four for a word. */
const firsts: usize = distinct + TERMS * 4 + 16;
/** The terms to add. Later it serves the sort, and then holds the result. */
export const buffer: usize = firsts + TERMS * 4 + 16;
memory.grow(<i32>((buffer + TERMS * 8) >> 16) + 1);

let distinctSize: usize = 0;
let words: usize = 0;

function carry(term: usize, total: u32): void {
  store<u8>(term, CARRY, tallies);
  store<u32>(term * 4, load<u32>(term * 4, carried) + total - CARRY, carried);
}

/** Adds a term that belongs to no slice. */
export function add(term: usize, times: u32): void {
  const before = load<u8>(term, tallies);
  store<u32>(distinctSize, term, distinct);
  store<u32>(distinctSize, i32.MAX_VALUE, firsts);
  if (before === 0) distinctSize += 4;
  if (before + times > 255) carry(term, before + times);
  else store<u8>(term, before + times, tallies);
}

/** Adds the text's next words. Two loops, because a store whose address waits for the table holds up the loads after it. */
export function addEach(count: usize): void {
  const end = count * 4;
  const start = words * 4;
  for (let at: usize = 0; at < end; at += 4) {
    const term = load<usize>(at, buffer);
    const before: u32 = load<u8>(term, tallies);
    store<u8>(term, before + 1, tallies);
    store<u32>((term & LAST_MASK) * 4, start + at, lasts);
    store<u8>(at + 3, before, buffer);
    if (before === 255) inline.always(carry(term, 256));
  }
  let size = distinctSize;
  for (let at: usize = 0; at < end; at += 4) {
    const marked = load<u32>(at, buffer);
    store<u32>(size, marked, distinct);
    store<u32>(size, start + at, firsts);
    size += <usize>(marked < 1 << 24) * 4;
  }
  distinctSize = size;
  words += count;
}

/** Puts in each distinct term's top byte the slice that it belongs to, from 1, or 0. */
function noteSlices(): void {
  const scale = SLICES / <f32>(<i32>(words * 4 + (words >> 12)) + 4);
  const spread = <u32>(MOST_SPREAD / scale);
  for (let at: usize = 0, size = distinctSize; at < size; at += 4) {
    const first = load<i32>(at, firsts);
    const last = load<i32>((load<usize>(at, distinct) & LAST_MASK) * 4, lasts);
    const slice = <i32>(<f32>(first + last) * scale * 0.5) + 1;
    store<u8>(at + 3, slice & -(<i32>(<u32>(last - first) <= spread)), distinct);
  }
}

/** Gives a term's count and clears it. */
function take(term: usize): u32 {
  const tally: u32 = load<u8>(term, tallies);
  store<u8>(term, 0, tallies);
  if (tally < CARRY) return tally;
  const more = load<u32>(term * 4, carried);
  store<u32>(term * 4, 0, carried);
  return tally + more;
}

function bump(place: usize): usize {
  const before = load<usize>(place, places);
  store<usize>(place, before + 4, places);
  return before;
}

function lowDigit(term: usize): usize {
  return (term & 2047) * 4;
}

function highDigit(term: usize): usize {
  return (2048 + ((term & TERM_MASK) >> 11)) * 4;
}

/** A radix sort in two passes. */
function sortDistinct(): void {
  const size = distinctSize;
  const placesSize = highDigit(TERMS) + 4;
  memory.fill(places, 0, placesSize);
  for (let at: usize = 0; at < size; at += 4) {
    bump(lowDigit(load<usize>(at, distinct)));
    bump(highDigit(load<usize>(at, distinct)));
  }
  // The high digit's places follow on from the low one's, so they are `size` too far.
  for (let place: usize = 0, next: usize = 0; place < placesSize; place += 4) {
    const count = load<usize>(place, places);
    store<usize>(place, next, places);
    next += count;
  }
  for (let at: usize = 0; at < size; at += 4) {
    const term = load<usize>(at, distinct);
    store<usize>(bump(lowDigit(term)), term, buffer);
  }
  for (let at: usize = 0; at < size; at += 4) {
    const term = load<usize>(at, buffer);
    store<usize>(bump(highDigit(term)) - size, term, distinct);
  }
}

/** Writes the tallies to `buffer` as word-counts.ts describes, clears them, and gives the number of bytes. */
export function encode(): usize {
  noteSlices();
  sortDistinct();
  let out: usize = 0;
  let previous: usize = 0;
  for (let at: usize = 0, size = distinctSize; at < size; at += 4) {
    const term = load<usize>(at, distinct) & TERM_MASK;
    const slice: u32 = load<u8>(at + 3, distinct);
    const count = inline.always(take(term));
    let gap = term - previous;
    previous = term;
    for (; gap > 0xffff; gap -= 0xffff, out += 3) store<u32>(out, 0xffff, buffer);
    const inSlice = -(<u32>(slice > 0));
    store<u32>(out, gap | ((((count * 64 + slice - 1) & inSlice) | (count & ~inSlice)) << 16), buffer);
    out += 3;
    if (count < 63 - (59 & inSlice)) continue;
    store<u8>(out - 1, 63, buffer);
    store<u32>(out, count, buffer);
    store<u8>(out + 4, slice, buffer);
    out += 5;
  }
  distinctSize = 0;
  words = 0;
  return out;
}
