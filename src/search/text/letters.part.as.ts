// Reduces a window of UTF-8 to its folded letters, with no blanks between them. Beside each letter it notes the kind of
// gap before it, so that a word that a line's end has split can be read either way.
export const WINDOW: usize = 20 * 1024;
/** No character folds to more than three letters for each of its bytes. */
export const MOST_LETTERS: usize = 3 * WINDOW + 64;
export const MOST_FOLDED = 7;
/** How many blanks and line ends may follow a hyphen that splits a word. */
const LONGEST_BREAK: usize = 200;

export const NO_GAP: u8 = 0;
/** A hyphen at the end of a line, which may or may not part two words. */
export const SOFT_GAP: u8 = 1;
export const HARD_GAP: u8 = 2;

export const input: usize = 1024;
/** A letter beyond ASCII is hashed to a byte from 128 on, and has its code point in `points`. */
export const letters: usize = input + WINDOW + 1024;
export const gaps: usize = letters + MOST_LETTERS;
/** For each letter, in two bytes, where its character starts in the input. */
export const origins: usize = gaps + MOST_LETTERS;
export const points: usize = origins + 2 * MOST_LETTERS;
/** For each byte, the places of its set bits. */
const setBits: usize = points + 4 * MOST_LETTERS;
/** Eight numbers for each code point: how many it folds to, plus one, and then those. */
export const foldings: usize = setBits + 256 * 8;
export const FREE: usize = foldings + 0x110000 * 32;
memory.grow(<i32>((FREE + 32 * MOST_LETTERS) >> 16) + 1);

for (let byte: usize = 0; byte < 256; byte++) {
  for (let bits = byte, at: usize = 0; bits !== 0; bits &= bits - 1) store<u8>(setBits + byte * 8 + at++, ctz(bits));
}

/** The code point whose folding `fold` lacked. */
export let unknown = 0;
export let filled: usize = 0;

/** V8 builds a literal vector anew at every use, but keeps one that it cannot foresee in a register. */
function held(byte: i32): v128 {
  return i8x16.splat(<i8>(byte + (unknown >> 31)));
}

function within(bytes: v128, least: v128, span: v128): v128 {
  const above = i8x16.sub(bytes, least);
  return i8x16.eq(i8x16.min_u(above, span), above);
}

/** Where the text goes on after the line's end that follows `at`, or 0 if none does. */
function nextLine(at: usize): usize {
  let isBroken = false;
  for (const limit = at + LONGEST_BREAK; at < limit; at++) {
    const byte = load<u8>(at, input);
    if (byte >= 10 && byte <= 13) isBroken = true;
    else if (byte !== 32 && byte !== 9) break;
  }
  return isBroken ? at : 0;
}

function keepLanes(out: usize, lanes: v128, lower: v128, gapsBefore: v128, at: usize): void {
  v128.store64_lane(out, i8x16.swizzle(lower, lanes), 0, letters);
  v128.store64_lane(out, i8x16.swizzle(gapsBefore, lanes), 0, gaps);
  v128.store(out * 2, i16x8.add(i16x8.extend_low_i8x16_u(lanes), i16x8.splat(<i16>at)), origins);
}

/** Folds `end` bytes, before which lies a gap of the kind given. Gives false if it must first be taught `unknown`. */
export function fold(end: usize, gap: u8): bool {
  const caseBit = held(32);
  const firstLetter = held(97);
  const letterSpan = held(25);
  const firstDigit = held(48);
  const nine = held(9);
  const eight = held(8);
  const hyphen = held(45);
  const doubleHyphen = held(61);
  const hard = held(HARD_GAP);
  // It ends the quick loop, as any byte beyond ASCII does.
  store<u32>(end, 0xffffffff, input);
  let out: usize = 0;
  for (let at: usize = 0; at < end; ) {
    const bytes = v128.load(at, input);
    const lower = v128.or(bytes, caseBit);
    const kept = v128.or(within(lower, firstLetter, letterSpan), within(bytes, firstDigit, nine));
    const special = i8x16.bitmask(v128.or(bytes, v128.or(i8x16.eq(bytes, hyphen), i8x16.eq(bytes, doubleHyphen))));
    const plain = ctz(special | 0x10000);
    const bits = i8x16.bitmask(kept) & ((1 << plain) - 1);
    const gapsAfter = v128.andnot(hard, kept);
    const gapsBefore = i8x16.shuffle(
      i8x16.splat(gap),
      gapsAfter,
      15,
      16,
      17,
      18,
      19,
      20,
      21,
      22,
      23,
      24,
      25,
      26,
      27,
      28,
      29,
      30,
    );
    inline.always(keepLanes(out, v128.load64_zero((bits & 255) * 8, setBits), lower, gapsBefore, at));
    out += popcnt(bits & 255);
    inline.always(keepLanes(out, i8x16.add(v128.load64_zero((bits >> 8) * 8, setBits), eight), lower, gapsBefore, at));
    out += popcnt(bits >> 8);
    if (special === 0) {
      gap = <u8>((~bits >> 14) & HARD_GAP);
      at += 16;
      continue;
    }
    if (plain > 0) gap = (bits >> (plain - 1)) & 1 ? NO_GAP : HARD_GAP;
    at += plain;
    if (at >= end) break;

    const lead: u32 = load<u8>(at, input);
    let size: usize = lead < 0xc0 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    let point = size === 1 ? (lead < 0x80 ? lead : 0xfffd) : lead & (0x7f >> <u32>size);
    for (let i: usize = 1; i < size; i++) {
      const next: u32 = load<u8>(at + i, input);
      if ((next & 0xc0) === 0x80) point = (point << 6) | (next & 63);
      else size = 0;
    }
    if (size === 0 || point > 0x10ffff) {
      size = 1;
      point = 0xfffd;
    }
    const folding = foldings + point * 32;
    const entries = load<u32>(folding);
    if (entries === 0) {
      unknown = point;
      return false;
    }
    const origin = at;
    at += size;
    for (let entry: u32 = 1; entry < entries; entry++) {
      const folded = load<u32>(folding + entry * 4);
      if (folded === 45 || folded === 0xad) {
        const resumed = gap === NO_GAP ? nextLine(at) : 0;
        if (resumed > 0) at = resumed;
        gap = resumed > 0 ? SOFT_GAP : folded === 45 ? HARD_GAP : gap;
      } else if (folded === 32) gap = HARD_GAP;
      else {
        store<u8>(out, folded < 128 ? folded : (folded ^ (folded >> 7)) | 128, letters);
        store<u8>(out, gap, gaps);
        store<u16>(out * 2, origin, origins);
        store<u32>(out++ * 4, folded, points);
        gap = NO_GAP;
      }
    }
  }
  filled = out;
  store<u8>(out, gap, gaps);
  return true;
}

export function pointAt(letter: usize): u32 {
  const byte = load<u8>(letter, letters);
  return byte < 128 ? byte : load<u32>(letter * 4, points);
}

export function gapAt(letter: usize): u8 {
  return load<u8>(letter, gaps);
}

export function originOf(letter: usize): u32 {
  return load<u16>(letter * 2, origins);
}

/** Has the last word end with the input. */
export function closeWord(): void {
  store<u8>(filled, HARD_GAP, gaps);
}
