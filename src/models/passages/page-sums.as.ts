// Scores every window of every page in four views at once. The lanes are words, shapes, opening and closing.
const LINE_BYTES: usize = 12;
const SHAPE_BYTES: usize = 7;
const FIRST_SHAPE_COLUMN: usize = 0x10000 - SHAPE_BYTES * 256;

/** Four numbers for each column. A word has its squared scale in the second, where only shapes have a weight. */
export const weights: usize = 1024;
export const free: usize = weights + 0x10000 * 16;
memory.grow(<i32>(free >> 16) + 1);

function lengthOf(sizes: v128, lines: usize, leastSize: v128): v128 {
  return f32x4.add(f32x4.replace_lane(sizes, 1, <f32>lines), leastSize);
}

/**
 * Writes for each page of the encoded text at `text` its best window's scores, and then the whole page's.
 * `sums` needs 32 bytes for each line of the longest page, and 32 more.
 */
export function scorePages(text: usize, sums: usize, out: usize, bodyLines: usize, edgeLines: usize, least: f32): void {
  const pages = <usize>load<u32>(text);
  let line = text + 12 + 8 * pages;
  let word = line + <usize>load<u32>(text + 4 + 8 * pages) * LINE_BYTES;
  const leastSize = f32x4.splat(least);
  for (let page: usize = 0; page < pages; page++, out += 32) {
    const count = <usize>(load<u32>(text + 8 * page, 12) - load<u32>(text + 8 * page, 4));
    let total = f32x4.splat(0);
    let size = f32x4.splat(0);
    let best = f32x4.splat(count > 0 ? -1e9 : 0);
    v128.store(sums, total);
    v128.store(sums, size, 16);
    const bodyCount = min(count, bodyLines);
    const edgeCount = min(count, edgeLines);
    for (let at: usize = 1; at <= count; at++, line += LINE_BYTES) {
      let ofWords = f32x4.splat(0);
      for (const end = word + 2 * <usize>load<u8>(line, SHAPE_BYTES); word < end; word += 2) {
        ofWords = f32x4.add(ofWords, v128.load((<usize>load<u16>(word)) << 4, weights));
      }
      let ofLine = f32x4.replace_lane(ofWords, 1, 0);
      for (let byte: usize = 0; byte < SHAPE_BYTES; byte++) {
        const value = byte * 256 + <usize>load<u8>(line + byte);
        ofLine = f32x4.add(ofLine, v128.load(value << 4, weights + FIRST_SHAPE_COLUMN * 16));
      }
      total = f32x4.add(total, ofLine);
      size = f32x4.add(size, f32x4.shuffle(ofWords, ofWords, 1, 1, 1, 1));
      v128.store(sums + at * 32, total);
      v128.store(sums + at * 32, size, 16);
      if (at < edgeCount) continue;
      const body = sums + (at - min(at, bodyCount)) * 32;
      const edge = sums + (at - edgeCount) * 32;
      const inWindow = f32x4.sub(total, f32x4.shuffle(v128.load(body), v128.load(edge), 0, 1, 6, 7));
      const sizes = f32x4.sub(size, f32x4.shuffle(v128.load(body, 16), v128.load(edge, 16), 0, 1, 6, 7));
      const higher = f32x4.pmax(best, f32x4.div(inWindow, f32x4.sqrt(lengthOf(sizes, bodyCount, leastSize))));
      best = at < bodyCount ? f32x4.shuffle(best, higher, 0, 1, 6, 7) : higher;
    }
    const windows = f32x4.splat(max<f32>(1, <f32>count / <f32>bodyLines));
    v128.store(out, best);
    v128.store(out, f32x4.div(total, f32x4.sqrt(f32x4.mul(lengthOf(size, count, leastSize), windows))), 16);
  }
}
