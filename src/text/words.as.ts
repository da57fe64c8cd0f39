// biome-ignore-all lint/correctness/noPrecisionLoss: AssemblyScript has 64-bit integers
// Turns UTF-8 into word hashes in three branch-poor passes over a window that fits the processor's cache.
export const WINDOW = 16384;
export const LOOKAHEAD = 256;
export const HASH_BITS = 22;
const FOLDED_SIZE = WINDOW * 8;
const HASHED_BYTES = 32;

export const input = heap.alloc(WINDOW + LOOKAHEAD + 64);
/** Sixteen bytes a code point: its folded spelling, and in the last byte that spelling's length plus one. */
export const foldings = heap.alloc(0x110000 * 16);
const folded = heap.alloc(FOLDED_SIZE + 256) + 16;
/** For each folded byte, where its character starts in the text. */
export const origins = heap.alloc(FOLDED_SIZE * 4 + 1024);
/** Each word's start and end among the folded bytes. */
export const bounds = heap.alloc(FOLDED_SIZE * 4 + 1024);
export const hashes = heap.alloc(FOLDED_SIZE * 2 + 1024);
const tallies = heap.alloc(4 << HASH_BITS);
const distinct = heap.alloc((4 << HASH_BITS) + 16);
const spare = heap.alloc(4 << HASH_BITS);
const places = heap.alloc(2 * 2048 * 4);
export const encoded = heap.alloc(6 << HASH_BITS);
const masks = memory.data<u64>([-1, -1, 0, 0]);

/** The code point at which `fold` stopped because its folding is missing, or 0. */
export let unknown = 0;
let filled: usize = 0;
let finished: usize = 0;
let distinctCount: usize = 0;

function isLetter(byte: u32): bool {
  return byte >= 48;
}

/** Where a word goes on after a hyphen that ends before `at`, or 0 if the line does not end there. */
function nextLine(at: usize, end: usize): usize {
  let broken = false;
  for (const limit = min(end, at + LOOKAHEAD - 8); at < limit; at++) {
    const byte = load<u8>(input + at);
    if (byte >= 10 && byte <= 13) broken = true;
    else if (byte !== 32 && byte !== 9) break;
  }
  return broken ? at : 0;
}

/** Folds the input from `at` to `stop`, looking as far as `end`. With `base` at 0 or above, notes the origins. */
export function fold(at: usize, stop: usize, end: usize, base: i32): usize {
  let out = filled;
  unknown = 0;
  while (at < stop) {
    const bytes = v128.load(input + at);
    const lower = v128.or(bytes, i8x16.splat(32));
    const letters = i8x16.lt_u(i8x16.sub(lower, i8x16.splat(97)), i8x16.splat(26));
    const digits = i8x16.lt_u(i8x16.sub(bytes, i8x16.splat(48)), i8x16.splat(10));
    v128.store(folded + out, v128.and(lower, v128.or(letters, digits)));
    const hyphens = i8x16.eq(v128.or(bytes, i8x16.splat(16)), i8x16.splat(61));
    const special = i8x16.bitmask(v128.or(bytes, hyphens));
    if (base >= 0) for (let i: usize = 0; i < 16; i++) store<u32>(origins + (out + i) * 4, base + <i32>(at + i));
    if (special === 0 && at + 16 <= stop) {
      at += 16;
      out += 16;
      continue;
    }
    const plain = min(<usize>ctz(special | 0x10000), stop - at);
    at += plain;
    out += plain;
    if (at === stop) break;

    const lead: u32 = load<u8>(input + at);
    let size: usize = lead < 0xc0 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    let point = size === 1 ? (lead < 0x80 ? 0x2010 : 0xfffd) : lead & (0x7f >> <u32>size);
    for (let i: usize = 1; i < size; i++) {
      const next: u32 = load<u8>(input + at + i);
      if ((next & 0xc0) === 0x80 && at + i < end) point = (point << 6) | (next & 63);
      else size = 0;
    }
    if (size === 0 || point < 0x80 || point > 0x10ffff) {
      size = 1;
      point = 0xfffd;
    }
    const folding = foldings + point * 16;
    let length = <usize>load<u8>(folding, 15) - 1;
    if (length > 15) {
      unknown = point;
      break;
    }
    v128.store(folded + out, v128.load(folding));
    if (base >= 0) for (let i: usize = 0; i < length; i++) store<u32>(origins + (out + i) * 4, base + <i32>at);
    at += size;
    if (point === 0xad || load<u8>(folding) === 45) {
      const resumed = isLetter(load<u8>(folded + out - 1)) ? nextLine(at, end) : 0;
      if (resumed > 0) at = resumed;
      if (resumed > 0 || point === 0xad) length = 0;
    }
    out += length;
  }
  filled = out;
  return at;
}

function letterBits(at: usize): u64 {
  return <u64>i8x16.bitmask(i8x16.ge_u(v128.load(at), i8x16.splat(48)));
}

function hashWord(start: usize, length: usize): u32 {
  const head = v128.and(v128.load(start), v128.load(masks + 16 - min(length, 16)));
  let hash = i64x2.extract_lane(head, 0) * 0x9e3779b97f4a7c15 + i64x2.extract_lane(head, 1) * 0xc2b2ae3d27d4eb4f;
  if (length > 16) {
    for (let i: usize = 16; i < min<usize>(length, HASHED_BYTES); i++) hash = hash * 131 + load<u8>(start + i);
  }
  return <u32>(((hash ^ (hash >>> 32)) * 0xd6e8feb86659fd93) >>> (64 - HASH_BITS));
}

/** Finds and hashes the folded words, and gives their number. Unless `last`, the final word may yet go on. */
export function split(last: bool): usize {
  memory.fill(folded + filled, 0, 80);
  let next = bounds;
  let before: u64 = 0;
  for (let at: usize = 0; at <= filled; at += 64) {
    const block = folded + at;
    const letters =
      letterBits(block) |
      (letterBits(block + 16) << 16) |
      (letterBits(block + 32) << 32) |
      (letterBits(block + 48) << 48);
    let edges = letters ^ ((letters << 1) | before);
    before = letters >> 63;
    const after = next + <usize>popcnt(edges) * 4;
    for (; next < after; next += 16) {
      store<u32>(next, at + <usize>ctz(edges));
      edges &= edges - 1;
      store<u32>(next, at + <usize>ctz(edges), 4);
      edges &= edges - 1;
      store<u32>(next, at + <usize>ctz(edges), 8);
      edges &= edges - 1;
      store<u32>(next, at + <usize>ctz(edges), 12);
      edges &= edges - 1;
    }
    next = after;
  }
  let words = (next - bounds) >> 3;
  finished = filled;
  if (!last && words > 0 && load<usize>(next - 4) === filled) finished = load<u32>(bounds + --words * 8);
  for (let word: usize = 0; word < words; word++) {
    const start = load<u32>(bounds + word * 8);
    store<u32>(hashes + word * 4, hashWord(folded + start, load<u32>(bounds + word * 8, 4) - start));
  }
  return words;
}

/** Forgets the words that `split` gave, keeping an unfinished one. */
export function advance(): void {
  filled = min<usize>(filled - finished, HASHED_BYTES);
  memory.copy(folded, folded + finished, filled);
  memory.copy(origins, origins + finished * 4, filled * 4);
}

export function tally(words: usize): void {
  let count = distinctCount;
  for (let word: usize = 0; word < words; word++) {
    const hash = load<u32>(hashes + word * 4);
    const before = load<u32>(tallies + hash * 4);
    store<u32>(tallies + hash * 4, before + 1);
    store<u32>(distinct + count * 4, hash);
    count += <usize>(before === 0);
  }
  distinctCount = count;
}

function sortPass(from: usize, to: usize, shift: u32): void {
  memory.fill(places, 0, 2048 * 4);
  for (let i: usize = 0; i < distinctCount; i++) {
    const place = places + ((load<u32>(from + i * 4) >> shift) & 2047) * 4;
    store<u32>(place, load<u32>(place) + 4);
  }
  for (let digit: usize = 0, next = to; digit < 2048; digit++) {
    const size = load<u32>(places + digit * 4);
    store<u32>(places + digit * 4, next);
    next += size;
  }
  for (let i: usize = 0; i < distinctCount; i++) {
    const hash = load<u32>(from + i * 4);
    const place = places + ((hash >> shift) & 2047) * 4;
    store<u32>(load<u32>(place), hash);
    store<u32>(place, load<u32>(place) + 4);
  }
}

function writeNumber(at: usize, value: u32): usize {
  for (; value >= 128; value >>= 7) store<u8>(at++, value | 128);
  store<u8>(at, value);
  return at + 1;
}

/** Writes the tallies to `encoded`, clears them, and gives the number of bytes. */
export function encode(): usize {
  sortPass(distinct, spare, 0);
  sortPass(spare, distinct, 11);
  let out = encoded;
  let previous: u32 = 0;
  for (let i: usize = 0; i < distinctCount; i++) {
    const hash = load<u32>(distinct + i * 4);
    const count = load<u32>(tallies + hash * 4);
    store<u32>(tallies + hash * 4, 0);
    out = writeNumber(out, ((hash - previous) << 1) | <u32>(count > 1));
    if (count > 1) out = writeNumber(out, count);
    previous = hash;
  }
  distinctCount = 0;
  return out - encoded;
}
