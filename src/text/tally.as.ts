// Counts terms in a byte each, so that the table mostly stays in the processor's cache.
const TERMS: usize = (10 << 18) + 32;
const CARRY: u32 = 128;

const places: usize = 1024;
const tallies: usize = places + (1 << 15);
/** What has been taken out of a tally to keep it within its byte. Only a tally of `CARRY` or more can have any. */
const carried: usize = tallies + TERMS;
const distinct: usize = carried + TERMS * 4;
/** The terms to add. Later it serves the sort, and then holds the result. */
export const buffer: usize = distinct + TERMS * 4 + 16;
memory.grow(<i32>((buffer + TERMS * 7) >> 16) + 1);

let distinctSize: usize = 0;

function carry(term: usize, total: u32): void {
  store<u8>(term, CARRY, tallies);
  store<u32>(term * 4, load<u32>(term * 4, carried) + total - CARRY, carried);
}

export function add(term: usize, times: u32): void {
  const before = load<u8>(term, tallies);
  store<u32>(distinctSize, term, distinct);
  if (before === 0) distinctSize += 4;
  if (before + times > 255) carry(term, before + times);
  else store<u8>(term, before + times, tallies);
}

/** Two loops, because a store whose address waits for the table holds up the loads that follow it. */
export function addEach(count: usize): void {
  const end = count * 4;
  for (let at: usize = 0; at < end; at += 4) {
    const term = load<usize>(at, buffer);
    const before: u32 = load<u8>(term, tallies);
    store<u8>(term, before + 1, tallies);
    store<u8>(at + 3, before, buffer);
    if (before === 255) inline.always(carry(term, 256));
  }
  let size = distinctSize;
  for (let at: usize = 0; at < end; at += 4) {
    const marked = load<u32>(at, buffer);
    store<u32>(size, marked, distinct);
    size += <usize>(marked < 1 << 24) * 4;
  }
  distinctSize = size;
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
  return (2048 + (term >> 11)) * 4;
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
  sortDistinct();
  let out: usize = 0;
  let previous: usize = 0;
  for (let at: usize = 0, size = distinctSize; at < size; at += 4) {
    const term = load<usize>(at, distinct);
    const count = inline.always(take(term));
    let gap = term - previous;
    previous = term;
    for (; gap > 0xffff; gap -= 0xffff, out += 3) store<u32>(out, 0xffff, buffer);
    store<u32>(out, gap | (count << 16), buffer);
    out += 3;
    if (count < 255) continue;
    store<u8>(out - 1, 255, buffer);
    store<u32>(out, count, buffer);
    out += 4;
  }
  distinctSize = 0;
  return out;
}
