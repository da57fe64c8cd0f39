// Finds a pattern in the folded letters. A clue, which is a piece of the pattern, says where to try.
import { FREE, filled, gapAt, HARD_GAP, letters, MOST_LETTERS, NO_GAP, originOf, pointAt } from "./letters.part.as";

/** In bytes of the text. It keeps every hit inside the margin that a window has. */
export const LONGEST_HIT: u32 = 800;
const MOST_SPAN = 1024;
const BLANK: u32 = 32;
const STAR: u32 = 42;
const ANY_LETTER: u32 = 63;
/** What a misreading costs: a look-alike letter or a wrong blank, and any other. */
const SLIGHT = 1;
const GRAVE = 2;
const NEVER = 1000;

/** Eight bytes a hit: in two each, the origins of its first and last letters, and its cost. */
export const hits: usize = FREE;
/** The letters with each look-alike replaced by the first of its kind. */
const kinds: usize = hits + 8 * MOST_LETTERS;
/** For each ASCII character, what must be added to it to give its kind. */
export const kindOffsets: usize = kinds + MOST_LETTERS;
/** The pattern's code points. */
export const pattern: usize = kindOffsets + 128;
export const clue: usize = pattern + 32 * 1024;
/** The least cost of having read so many letters, inside a word and after a blank of the pattern. */
const inWord: usize = clue + 8 * 1024;
const afterBlank: usize = inWord + 4 * MOST_SPAN + 64;

export function findKinds(): void {
  for (let at: usize = 0; at < filled; at += 16) {
    const bytes = v128.load(at, letters);
    const digits = i8x16.swizzle(v128.load(kindOffsets, 48), i8x16.sub(bytes, i8x16.splat(48)));
    const early = i8x16.swizzle(v128.load(kindOffsets, 96), i8x16.sub(bytes, i8x16.splat(96)));
    const late = i8x16.swizzle(v128.load(kindOffsets, 112), i8x16.sub(bytes, i8x16.splat(112)));
    v128.store(at, i8x16.add(bytes, v128.or(digits, v128.or(early, late))), kinds);
  }
}

function kindOf(point: u32): u32 {
  return point < 128 ? point + load<i8>(point, kindOffsets) : point;
}

function inWordAt(read: i32): i32 {
  return load<i32>(read * 4, inWord);
}

function afterBlankAt(read: i32): i32 {
  return load<i32>(read * 4, afterBlank);
}

function setCosts(read: i32, within: i32, after: i32): void {
  store<i32>(read * 4, within, inWord);
  store<i32>(read * 4, after, afterBlank);
}

/** The cost of getting as far as the next letter. */
function costToEnter(start: usize, read: i32, strayBlank: i32): i32 {
  return min(afterBlankAt(read), inWordAt(read) + (gapAt(start + read) === HARD_GAP ? strayBlank : 0));
}

/** The cheapest and then longest match from the letter `start`, as 256 times its letters plus its cost; or 0. */
function matchFrom(start: usize, length: usize, budget: i32): i32 {
  const span = min(<i32>(filled - start), MOST_SPAN);
  let low = 0;
  let high = 0;
  setCosts(0, NEVER, 0);
  // The step before the first lets stray letters stand before the pattern.
  for (let step = -1; step < <i32>length; step++) {
    const wanted = step < 0 ? 0 : load<u32>(step * 4, pattern);
    if (wanted === BLANK) {
      for (let read = low; read <= high; read++) {
        const crossed = inWordAt(read) + (gapAt(start + read) === NO_GAP ? SLIGHT : 0);
        setCosts(read, NEVER, min(crossed, afterBlankAt(read)));
      }
    } else if (step >= 0 && wanted !== STAR) {
      const mayBeTwo = budget >= GRAVE && (wanted === 109 || wanted === 119);
      for (let more = mayBeTwo ? 2 : 1; more > 0 && high < span; more--) setCosts(++high, NEVER, NEVER);
      for (let read = high; read >= low; read--) {
        let cost = inWordAt(read) + GRAVE;
        if (read > low) {
          const seen = pointAt(start + read - 1);
          const misread =
            seen === wanted || wanted === ANY_LETTER ? 0 : kindOf(seen) === kindOf(wanted) ? SLIGHT : GRAVE;
          cost = min(cost, costToEnter(start, read - 1, SLIGHT) + misread);
        }
        if (mayBeTwo && read > low + 1 && gapAt(start + read - 1) !== HARD_GAP) {
          cost = min(cost, costToEnter(start, read - 2, SLIGHT) + GRAVE);
        }
        setCosts(read, cost, afterBlankAt(read) + GRAVE);
      }
    }
    if (wanted === STAR || budget >= GRAVE) {
      for (let read = low; read <= high && read < span; read++) {
        const cost = wanted === STAR ? costToEnter(start, read, NEVER) : costToEnter(start, read, SLIGHT) + GRAVE;
        if (cost > budget) continue;
        if (read === high) setCosts(++high, NEVER, NEVER);
        setCosts(read + 1, min(cost, inWordAt(read + 1)), afterBlankAt(read + 1));
      }
    }
    while (low <= high && min(inWordAt(low), afterBlankAt(low)) > budget) low++;
    if (low > high) return 0;
    while (min(inWordAt(high), afterBlankAt(high)) > budget) high--;
  }
  let best = 0;
  for (let read = max(low, 1); read <= high; read++) {
    const cost = min(inWordAt(read), afterBlankAt(read));
    if (cost > budget || gapAt(start + read) === NO_GAP) continue;
    if (originOf(start + read - 1) - originOf(start) >= LONGEST_HIT) break;
    best = read * 256 + cost;
    budget = cost;
  }
  return best;
}

/**
 * Writes the hits that hold the clue, and gives their number. Between a hit's start and the clue lie from `least` to
 * `most` letters, and at most `blanks` gaps. An empty clue is everywhere.
 */
export function findHits(length: usize, budget: i32, clueLength: usize, least: i32, most: i32, blanks: i32): usize {
  const searched = budget > 0 ? kinds : letters;
  const last = clueLength > 0 ? clueLength - 1 : 0;
  const middle = clueLength / 2;
  const firstByte = v128.load8_splat(clue);
  const middleByte = v128.load8_splat(clue + middle);
  const lastByte = v128.load8_splat(clue + last);
  const end = filled;
  let found: usize = 0;
  let untried = 0;
  for (let at: usize = 0; at < end; at += 16) {
    const here = searched + at;
    const ends = v128.and(i8x16.eq(v128.load(here), firstByte), i8x16.eq(v128.load(here + last), lastByte));
    let places =
      clueLength > 0 ? i8x16.bitmask(v128.and(ends, i8x16.eq(v128.load(here + middle), middleByte))) : 0xffff;
    for (; places !== 0; places &= places - 1) {
      const place = <i32>at + ctz(places);
      if (<usize>place + last >= end || memory.compare(searched + place, clue, clueLength) !== 0) continue;
      let start = place;
      for (let passed = 0; start > max(untried, place - most); start--) {
        if (gapAt(start) === HARD_GAP && ++passed > blanks) break;
      }
      for (start = max(start, untried); start <= place - least; untried = ++start) {
        const match = gapAt(start) === NO_GAP ? 0 : matchFrom(start, length, budget);
        if (match === 0) continue;
        store<u16>(found * 8, originOf(start), hits);
        store<u16>(found * 8, originOf(start + (match >> 8) - 1), hits + 2);
        store<u16>(found++ * 8, match & 255, hits + 4);
      }
    }
  }
  return found;
}
