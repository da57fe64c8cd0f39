// Counts terms, and stores the counts as variable-length gaps between sorted terms, each marked if a count follows.
const TERMS = 1 << 23;
const DIGITS = 1 << 12;

/** Terms to add, or those decoded. */
export const terms = heap.alloc(TERMS * 4);
export const counts = heap.alloc(TERMS * 4);
export const encoded = heap.alloc(TERMS * 6);
const tallies = heap.alloc(TERMS * 4);
const distinct = heap.alloc(TERMS * 4 + 16);
const places = heap.alloc(DIGITS * 4);
let distinctSize: usize = 0;

export function add(term: u32, times: u32): void {
  const before = load<u32>(tallies + term * 4);
  store<u32>(tallies + term * 4, before + times);
  store<u32>(distinct + distinctSize, term);
  distinctSize += <usize>(before === 0) * 4;
}

export function addEach(count: usize): void {
  const table = tallies;
  let next = distinct + distinctSize;
  for (let at = terms, end = terms + count * 4; at < end; at += 4) {
    const term = load<u32>(at);
    const before = load<u32>(table + term * 4);
    store<u32>(table + term * 4, before + 1);
    store<u32>(next, term);
    next += <usize>(before === 0) * 4;
  }
  distinctSize = next - distinct;
}

function sortByDigit(from: usize, to: usize, shift: u32): void {
  const end = from + distinctSize;
  const table = places;
  memory.fill(table, 0, DIGITS * 4);
  for (let at = from; at < end; at += 4) {
    const place = table + ((load<u32>(at) >> shift) & (DIGITS - 1)) * 4;
    store<u32>(place, load<u32>(place) + 4);
  }
  for (let place = table, next = to; place < table + DIGITS * 4; place += 4) {
    const size = load<u32>(place);
    store<u32>(place, next);
    next += size;
  }
  for (let at = from; at < end; at += 4) {
    const term = load<u32>(at);
    const place = table + ((term >> shift) & (DIGITS - 1)) * 4;
    store<u32>(load<u32>(place), term);
    store<u32>(place, load<u32>(place) + 4);
  }
}

/** Writes a number below 2^28, seven bits to a byte, with no branch. Gives its length. */
function writeNumber(at: usize, value: u32): usize {
  const further = <u32>(value >= 1 << 7) + <u32>(value >= 1 << 14) + <u32>(value >= 1 << 21);
  const spread = (value & 0x7f) | ((value << 1) & 0x7f00) | ((value << 2) & 0x7f0000) | ((value << 3) & 0x7f000000);
  store<u32>(at, spread | (0x808080 >> (24 - further * 8)));
  return further + 1;
}

/** Writes the tallies to `encoded`, clears them, and gives the number of bytes. */
export function encode(): usize {
  sortByDigit(distinct, terms, 0);
  sortByDigit(terms, distinct, 12);
  let out = encoded;
  let previous: u32 = 0;
  for (let at = distinct, end = distinct + distinctSize; at < end; at += 4) {
    const term = load<u32>(at);
    const count = min<u32>(load<u32>(tallies + term * 4), (1 << 28) - 1);
    store<u32>(tallies + term * 4, 0);
    out += inline.always(writeNumber(out, ((term - previous) << 1) | <u32>(count > 1)));
    out += inline.always(writeNumber(out, count)) * <usize>(count > 1);
    previous = term;
  }
  distinctSize = 0;
  return out - encoded;
}

function numberIn(bytes: u32, bits: u32): u32 {
  const own = bytes & (<u32>-1 >> (32 - bits));
  return (own & 0x7f) | ((own >> 1) & 0x3f80) | ((own >> 2) & 0x1fc000) | ((own >> 3) & 0xfe00000);
}

/** Reads `size` bytes of `encoded` into `terms` and `counts`, and gives their number. */
export function decode(size: usize): usize {
  let count: usize = 0;
  let term: u32 = 0;
  for (let at = encoded, end = encoded + size; at < end; count++) {
    const bytes = load<u64>(at);
    const gapBits = ctz((~(<u32>bytes) & 0x80808080) | 0x80000000) + 1;
    const rest = <u32>(bytes >> gapBits);
    const countBits = ctz((~rest & 0x80808080) | 0x80000000) + 1;
    const isCounted = <u32>bytes & 1;
    term += inline.always(numberIn(<u32>bytes, gapBits)) >> 1;
    store<u32>(terms + count * 4, term);
    store<u32>(counts + count * 4, 1 + isCounted * (inline.always(numberIn(rest, countBits)) - 1));
    at += (gapBits + isCounted * countBits) >> 3;
  }
  return count;
}
