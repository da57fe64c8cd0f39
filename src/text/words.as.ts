// Turns UTF-8 into word hashes in three branch-poor passes over a window that fits the processor's cache.
export const WINDOW: usize = 8192;
export const LOOKAHEAD: usize = 256;
const FOLDED_SIZE: usize = WINDOW * 8;
/** More would make the tables that they index too large for the processor's cache. */
const HASH_BITS = 21;
const STEM_LETTERS = 6;
const STEM_BYTES = STEM_LETTERS * 4;
const LONGEST_LINE = 63;

// Addresses that are constants cost the loops no registers.
export const input: usize = 1024;
const folded: usize = input + WINDOW + 1024;
/** For each folded byte, where its character starts in the text. */
const origins: usize = folded + FOLDED_SIZE + 1024;
/** Where each word starts among the folded bytes. */
const starts: usize = origins + FOLDED_SIZE * 4 + 1024;
export const hashes: usize = starts + FOLDED_SIZE * 2 + 1024;
/** How many lines have had each number of words. */
export const lines: usize = hashes + FOLDED_SIZE * 2 + 1024;
/** Sixteen bytes a code point: its folded spelling, and in the last byte that spelling's length plus one. */
export const foldings: usize = lines + 1024;
memory.grow(<i32>((foldings + 0x110000 * 16) >> 16) + 1);

/** The code point at which `fold` stopped because its folding is missing, or 0. */
export let unknown = 0;
let filled: usize = 0;
let finished: usize = 0;
let wordsInLine = 0;

function isLetter(byte: u32): bool {
  return byte >= 48;
}

/** V8 builds a literal vector anew at every use, but keeps one that it cannot foresee in a register. */
function held(value: i32): v128 {
  return i32x4.splat(value + (unknown >> 31));
}

function heldBytes(byte: i32): v128 {
  return held(byte * 0x01010101);
}

/** Marks the bytes that lie from `least` up to `least + span`. */
function within(bytes: v128, least: v128, span: v128): v128 {
  const above = i8x16.sub(bytes, least);
  return i8x16.eq(i8x16.min_u(above, span), above);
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
  const caseBit = heldBytes(32);
  const firstLetter = heldBytes(97);
  const letterSpan = heldBytes(25);
  const firstDigit = heldBytes(48);
  const nine = heldBytes(9);
  const hyphen = heldBytes(45);
  const doubleHyphen = heldBytes(61);
  let out = filled;
  unknown = 0;
  while (at < stop) {
    let special = 0;
    // Letters are lowered and digits kept. All else is made smaller than a digit, and only line ends stay line ends.
    do {
      const bytes = v128.load(at, input);
      const lower = v128.or(bytes, caseBit);
      const kept = v128.or(within(lower, firstLetter, letterSpan), within(bytes, firstDigit, nine));
      v128.store(out, v128.or(v128.and(lower, kept), v128.and(bytes, i8x16.lt_s(bytes, caseBit))), folded);
      special = i8x16.bitmask(v128.or(bytes, v128.or(i8x16.eq(bytes, hyphen), i8x16.eq(bytes, doubleHyphen))));
      if (base >= 0) for (let i: usize = 0; i < 16; i++) store<u32>(origins + (out + i) * 4, base + <i32>(at + i));
      at += 16;
      out += 16;
    } while (special === 0 && at < stop);
    const surplus = at - min(at - 16 + <usize>ctz(special | 0x10000), stop);
    at -= surplus;
    out -= surplus;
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

function joined(first: v128, second: v128, third: v128, fourth: v128): u64 {
  const low = <u32>(i8x16.bitmask(first) | (i8x16.bitmask(second) << 16));
  return <u64>low | ((<u64>(<u32>(i8x16.bitmask(third) | (i8x16.bitmask(fourth) << 16)))) << 32);
}

/** One bit for each of 64 folded bytes that lies from `least` up to `least + span`. */
function bitsWithin(at: usize, least: v128, span: v128): u64 {
  return inline.always(
    joined(
      within(v128.load(at, folded), least, span),
      within(v128.load(at, folded + 16), least, span),
      within(v128.load(at, folded + 32), least, span),
      within(v128.load(at, folded + 48), least, span),
    ),
  );
}

function noteLine(words: i32): void {
  const counter = lines + min(words, LONGEST_LINE) * 4;
  store<u32>(counter, load<u32>(counter) + 1);
}

/** Notes the lowest of these bits as a word's start, and gives the others. */
function noteStart(to: usize, at: usize, bits: u64): u64 {
  store<u32>(to, at + <usize>ctz(bits));
  return bits & (bits - 1);
}

function noteFourStarts(to: usize, at: usize, bits: u64): u64 {
  return noteStart(to + 12, at, noteStart(to + 8, at, noteStart(to + 4, at, noteStart(to, at, bits))));
}

/** Writes where each folded word starts, and gives their number. */
function findStarts(): usize {
  const firstLetter = heldBytes(48);
  const letterSpan = heldBytes(255 - 48);
  const lineFeed = heldBytes(10);
  const lineEndSpan = heldBytes(3);
  let words: usize = 0;
  let before: u64 = 0;
  let lineStart = -wordsInLine;
  for (let at: usize = 0, end = filled; at < end; at += 64) {
    const letters = inline.always(bitsWithin(at, firstLetter, letterSpan));
    let firsts = letters & ~((letters << 1) | before);
    before = letters >> 63;
    for (let ends = inline.always(bitsWithin(at, lineFeed, lineEndSpan)); ends !== 0; ends &= ends - 1) {
      const lineEnd = <i32>words + <i32>popcnt(firsts & (ends ^ (ends - 1)));
      noteLine(lineEnd - lineStart);
      lineStart = lineEnd;
    }
    // Writing too many costs less than a mispredicted branch.
    let next = starts + words * 4;
    words += <usize>popcnt(firsts);
    do {
      firsts = inline.always(noteFourStarts(next, at, firsts));
      firsts = inline.always(noteFourStarts(next + 16, at, firsts));
      firsts = inline.always(noteFourStarts(next + 32, at, firsts));
      firsts = noteStart(next + 52, at, noteStart(next + 48, at, firsts));
      next += 56;
    } while (firsts !== 0);
  }
  wordsInLine = <i32>words - lineStart;
  return words;
}

/** The first letters of two words, with zeros after them. `beyond` marks the bytes past the longest stem. */
function twoStems(word: usize, lastSeparator: v128, beyond: v128): v128 {
  const bytes = v128.load64_lane(
    load<usize>(word, starts + 4),
    v128.load64_zero(load<usize>(word, starts), folded),
    1,
    folded,
  );
  const ends = v128.or(i8x16.eq(i8x16.min_u(bytes, lastSeparator), bytes), beyond);
  return v128.andnot(v128.and(bytes, i64x2.add(ends, i8x16.eq(ends, ends))), ends);
}

/** Hashes a stem in which some letters take more than a byte. */
function hashWideStem(word: usize): void {
  const start = folded + load<usize>(word, starts);
  let hash: u32 = 0;
  for (let at = start, letters = 0; at < start + STEM_BYTES && isLetter(load<u8>(at)); at++) {
    if ((load<u8>(at) & 0xc0) !== 0x80 && ++letters > STEM_LETTERS) break;
    hash = (hash ^ load<u8>(at)) * 0x01000193;
  }
  store<u32>(word, ((hash ^ (hash >>> 15)) * 0x846ca68b) >>> (32 - HASH_BITS), hashes);
}

/** Hashes each word's stem, four words at a time. */
function hashStems(words: usize): void {
  const lastSeparator = heldBytes(47);
  const beyond = i64x2.shl(held(-1), STEM_LETTERS * 8);
  const first = held(0x7feb352d);
  const second = held(0x2c1b3c6d);
  for (let word: usize = 0; word < words * 4; word += 16) {
    const early = inline.always(twoStems(word, lastSeparator, beyond));
    const late = inline.always(twoStems(word + 8, lastSeparator, beyond));
    const heads = i32x4.mul(i32x4.shuffle(early, late, 0, 2, 4, 6), first);
    const mixed = v128.xor(
      v128.xor(heads, i32x4.shr_u(heads, 15)),
      i32x4.mul(i32x4.shuffle(early, late, 1, 3, 5, 7), second),
    );
    v128.store(word, i32x4.shr_u(i32x4.mul(mixed, first), 32 - HASH_BITS), hashes);
    if (i8x16.bitmask(v128.or(early, late)) === 0) continue;
    const wide = i8x16.bitmask(early) | (i8x16.bitmask(late) << 16);
    for (let lane = 0; lane < 4; lane++) if ((wide >> (lane * 8)) & 255) hashWideStem(word + lane * 4);
  }
}

/** Hashes the folded words' stems, and gives their number. Unless `last`, the final word may yet go on. */
export function split(last: bool): usize {
  memory.fill(folded + filled, 0, 144);
  let words = findStarts();
  finished = filled;
  if (last) noteLine(wordsInLine);
  else if (isLetter(load<u8>(folded + filled - 1))) {
    finished = load<u32>(starts + --words * 4);
    wordsInLine--;
  }
  hashStems(words);
  return words;
}

/** Where in the text the first character of one of the words that `split` gave starts. */
export function firstOrigin(word: usize): u32 {
  return load<u32>(origins + load<u32>(starts + word * 4) * 4);
}

export function lastOrigin(word: usize): u32 {
  let last = load<usize>(starts + word * 4);
  while (isLetter(load<u8>(folded + last + 1))) last++;
  return load<u32>(origins + last * 4);
}

/** Forgets the words that `split` gave, keeping an unfinished one. */
export function advance(): void {
  const lastKnown = load<u32>(origins + (filled - 1) * 4);
  filled = min<usize>(filled - finished, STEM_BYTES);
  memory.copy(folded, folded + finished, filled);
  memory.copy(origins, origins + finished * 4, filled * 4);
  if (filled > 0) store<u32>(origins + (filled - 1) * 4, lastKnown);
}

export function begin(): void {
  filled = 0;
  wordsInLine = 0;
  memory.fill(lines, 0, (LONGEST_LINE + 1) * 4);
}
