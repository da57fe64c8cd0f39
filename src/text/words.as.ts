// biome-ignore-all lint/correctness/noPrecisionLoss: AssemblyScript has 64-bit integers
// Turns UTF-8 into word hashes in three branch-poor passes over a window that fits the processor's cache.
export const WINDOW = 16384;
export const LOOKAHEAD = 256;
const FOLDED_SIZE = WINDOW * 8;
const STEM_LETTERS = 6;
const STEM_BYTES = STEM_LETTERS * 4;
const LONGEST_LINE = 63;

export const input = heap.alloc(WINDOW + LOOKAHEAD + 64);
/** Sixteen bytes a code point: its folded spelling, and in the last byte that spelling's length plus one. */
export const foldings = heap.alloc(0x110000 * 16);
const folded = heap.alloc(FOLDED_SIZE + 256) + 16;
/** For each folded byte, where its character starts in the text. */
export const origins = heap.alloc(FOLDED_SIZE * 4 + 1024);
/** Each word's start and end among the folded bytes. */
export const bounds = heap.alloc(FOLDED_SIZE * 4 + 1024);
export const hashes = heap.alloc(FOLDED_SIZE * 2 + 1024);
/** How many lines have had each number of words. */
export const lines = heap.alloc((LONGEST_LINE + 1) * 4);

/** The code point at which `fold` stopped because its folding is missing, or 0. */
export let unknown = 0;
let filled: usize = 0;
let finished: usize = 0;
let wordsInLine = 0;

function isLetter(byte: u32): bool {
  return byte >= 48;
}

function lineEnds(bytes: v128): v128 {
  return i8x16.lt_u(i8x16.sub(bytes, i8x16.splat(10)), i8x16.splat(4));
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
    v128.store(folded + out, v128.bitselect(lower, v128.and(bytes, lineEnds(bytes)), v128.or(letters, digits)));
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

/** One bit for each of 64 bytes: whether it lies between `least` and `least + span`. */
function bitsWithin(at: usize, least: i8, span: u8): u64 {
  let bits: u64 = 0;
  const low = i8x16.splat(least);
  const width = i8x16.splat(<i8>span);
  bits |= <u64>i8x16.bitmask(i8x16.le_u(i8x16.sub(v128.load(at), low), width));
  bits |= (<u64>i8x16.bitmask(i8x16.le_u(i8x16.sub(v128.load(at, 16), low), width))) << 16;
  bits |= (<u64>i8x16.bitmask(i8x16.le_u(i8x16.sub(v128.load(at, 32), low), width))) << 32;
  return bits | ((<u64>i8x16.bitmask(i8x16.le_u(i8x16.sub(v128.load(at, 48), low), width))) << 48);
}

/** A word's first letters in 64 bits, where some of them take more than a byte. */
function wideStem(start: usize, length: usize): u64 {
  let stem: u64 = 0;
  for (let at: usize = 0, letters = 0; at < min<usize>(length, STEM_BYTES); at++) {
    const byte = load<u8>(start + at);
    if ((byte & 0xc0) !== 0x80 && ++letters > STEM_LETTERS) break;
    stem = (stem ^ byte) * 0x100000001b3;
  }
  return stem;
}

function noteLine(words: i32): void {
  const counter = lines + min(words, LONGEST_LINE) * 4;
  store<u32>(counter, load<u32>(counter) + 1);
}

/** Writes the start and end of each folded word to `bounds`, and gives the address after the last. */
function findBounds(): usize {
  let next = bounds;
  let before: u64 = 0;
  let lineStart = -wordsInLine;
  for (let at: usize = 0; at <= filled; at += 64) {
    const letters = inline.always(bitsWithin(folded + at, 48, 207));
    let edges = letters ^ ((letters << 1) | before);
    before = letters >> 63;
    for (let ends = inline.always(bitsWithin(folded + at, 10, 3)); ends !== 0; ends &= ends - 1) {
      const words = <i32>(next - bounds + <usize>popcnt(edges & (ends ^ (ends - 1))) * 4) >> 3;
      noteLine(words - lineStart);
      lineStart = words;
    }
    const after = next + <usize>popcnt(edges) * 4;
    // Writing past `after` costs less than a mispredicted branch.
    do {
      store<u32>(next, at + <usize>ctz(edges));
      edges &= edges - 1;
      store<u32>(next, at + <usize>ctz(edges), 4);
      edges &= edges - 1;
      store<u32>(next, at + <usize>ctz(edges), 8);
      edges &= edges - 1;
      store<u32>(next, at + <usize>ctz(edges), 12);
      edges &= edges - 1;
      next += 16;
    } while (next < after);
    next = after;
  }
  wordsInLine = (<i32>(next - bounds) >> 3) - lineStart;
  return next;
}

/** Hashes the folded words' stems, and gives their number. Unless `last`, the final word may yet go on. */
export function split(last: bool): usize {
  memory.fill(folded + filled, 0, 80);
  const next = findBounds();
  let words = (next - bounds) >> 3;
  finished = filled;
  if (last) noteLine(wordsInLine);
  else if (words > 0 && load<usize>(next - 4) === filled) {
    finished = load<u32>(bounds + --words * 8);
    wordsInLine--;
  }
  for (let word: usize = 0; word < words; word++) {
    const start = folded + load<usize>(bounds + word * 8);
    const length = folded + load<usize>(bounds + word * 8, 4) - start;
    let stem = load<u64>(start) << (<u64>(8 - min<usize>(length, STEM_LETTERS)) * 8);
    if (stem & 0x8080808080808080) stem = wideStem(start, length);
    store<u32>(hashes + word * 4, <u32>(((stem ^ (stem >>> 29)) * 0xd6e8feb86659fd93) >>> 42));
  }
  return words;
}

/** Forgets the words that `split` gave, keeping an unfinished one. */
export function advance(): void {
  filled = min<usize>(filled - finished, STEM_BYTES);
  memory.copy(folded, folded + finished, filled);
  memory.copy(origins, origins + finished * 4, filled * 4);
}

export function begin(): void {
  filled = 0;
  wordsInLine = 0;
  memory.fill(lines, 0, (LONGEST_LINE + 1) * 4);
}
