// Finds the next XML tag and its attributes, sixteen bytes at a time. Positions are offsets into `input`.
const TOKEN_INCOMPLETE = 0;
const TOKEN_START = 1;
const TOKEN_EMPTY = 2;
const TOKEN_END = 3;
const TOKEN_ASIDE = 4;
const TOKEN_BROKEN = 5;

const MOST_ATTRIBUTES = 1000;
const NAME_SLOTS = 1024;
const LONGEST_KEPT_NAME: usize = 32;

/** The tag's start and end, its name's start and end, the name's slot, whether that is new, and the number of spans. */
export const found = heap.alloc(32);
/** For each attribute: where its name starts and ends, and where its value does. */
export const spans = heap.alloc(MOST_ATTRIBUTES * 16);
const names = heap.alloc(LONGEST_KEPT_NAME * NAME_SLOTS);
/** Last, so that it can grow with the memory. It needs 64 spare bytes. */
export const input = heap.alloc(0);

let length: usize = 0;

export function begin(size: usize): void {
  length = size;
  // <"'> over and over ends every search just past the input.
  for (let at: usize = 0; at < 64; at += 4) store<u32>(input + size + at, 0x3e27223c);
}

function byteAt(at: usize): u8 {
  return load<u8>(input + at);
}

function findByte(from: usize, byte: u8): usize {
  let at = from;
  let hits = i8x16.bitmask(i8x16.eq(v128.load(input + at), i8x16.splat(byte)));
  while (!hits) {
    at += 16;
    hits = i8x16.bitmask(i8x16.eq(v128.load(input + at), i8x16.splat(byte)));
  }
  return at + ctz(hits);
}

/** Which of sixteen bytes are space, a slash, or one of < = >. */
function nameStops(at: usize): i32 {
  const bytes = v128.load(input + at);
  const angles = i8x16.le_u(i8x16.sub(bytes, i8x16.splat(0x3c)), i8x16.splat(2));
  return i8x16.bitmask(
    v128.or(v128.or(i8x16.le_u(bytes, i8x16.splat(0x20)), i8x16.eq(bytes, i8x16.splat(0x2f))), angles),
  );
}

function endOfName(from: usize): usize {
  let at = from;
  let stops = inline.always(nameStops(at));
  while (!stops) {
    at += 16;
    stops = nameStops(at);
  }
  return at + ctz(stops);
}

/** Gives a name a slot, so that the caller makes a string of it only when the slot has changed hands. */
function noteName(start: usize, end: usize): void {
  const size = i8x16.splat(min(end - start, LONGEST_KEPT_NAME) as i8);
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const low = v128.and(v128.load(input + start), i8x16.lt_u(lanes, size));
  const high = v128.and(v128.load(input + start, 16), i8x16.lt_u(i8x16.add(lanes, i8x16.splat(16)), size));
  const mixed = v128.xor(low, high);
  const hash = (i64x2.extract_lane(mixed, 0) + 31 * i64x2.extract_lane(mixed, 1)) * 0x1c29ce484222b5;
  const slot = ((hash >>> 54) as usize) & (NAME_SLOTS - 1);
  const kept = names + slot * LONGEST_KEPT_NAME;
  const differs = v128.any_true(v128.or(v128.xor(low, v128.load(kept)), v128.xor(high, v128.load(kept, 16))));
  v128.store(kept, low);
  v128.store(kept, high, 16);
  store<u32>(found, start, 8);
  store<u32>(found, end, 12);
  store<u32>(found, slot, 16);
  store<u32>(found, differs || end - start >= LONGEST_KEPT_NAME, 20);
}

export function next(from: usize): i32 {
  const start = findByte(from, 0x3c);
  store<u32>(found, start);
  if (start + 1 >= length) return TOKEN_INCOMPLETE;
  const first = byteAt(start + 1);
  if (first === 0x21 || first === 0x3f) return TOKEN_ASIDE;
  const isEnd = first === 0x2f;
  const nameStart = start + (isEnd ? 2 : 1);
  const nameEnd = inline.always(endOfName(nameStart));
  let at = nameEnd;
  let span = spans;
  for (;;) {
    while (byteAt(at) <= 0x20) at++;
    if (at >= length) return TOKEN_INCOMPLETE;
    if (byteAt(at) === 0x3e || byteAt(at) === 0x2f) break;
    if (isEnd || span === spans + MOST_ATTRIBUTES * 16) return TOKEN_BROKEN;
    store<u32>(span, at);
    at = inline.always(endOfName(at));
    store<u32>(span, at, 4);
    while (byteAt(at) === 0x3d || byteAt(at) <= 0x20) at++;
    if (at >= length) return TOKEN_INCOMPLETE;
    const quote = byteAt(at++);
    if (quote !== 0x22 && quote !== 0x27) return TOKEN_BROKEN;
    store<u32>(span, at, 8);
    at = inline.always(findByte(at, quote));
    store<u32>(span, at++, 12);
    span += 16;
  }
  const isEmpty = !isEnd && byteAt(at) === 0x2f;
  if (isEmpty && ++at >= length) return TOKEN_INCOMPLETE;
  if (byteAt(at) !== 0x3e || nameEnd === nameStart) return TOKEN_BROKEN;
  inline.always(noteName(nameStart, nameEnd));
  store<u32>(found, at + 1, 4);
  store<u32>(found, (span - spans) / 4, 24);
  return isEnd ? TOKEN_END : isEmpty ? TOKEN_EMPTY : TOKEN_START;
}
