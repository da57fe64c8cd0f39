// Products of packed rows (see sparse-rows.ts) with a dense matrix that has a row for each of their columns.
const WIDE: usize = 32;

export const matrix = heap.alloc(65536 * WIDE * 4);
/** What each byte of a row stands for. */
export const levels = heap.alloc(256 * 4);
/** The caller lays out rows and results from here on. */
export const free = heap.alloc(16);

function level(at: usize): v128 {
  return v128.load32_splat(levels + <usize>load<u8>(at) * 4);
}

function entry(at: usize, width: usize): usize {
  return matrix + <usize>load<u16>(at) * width * 4;
}

/** A row times a matrix one wide. */
export function dot(row: usize, size: usize): f32 {
  const weights = matrix;
  let sums = f32x4.splat(0);
  for (let column = row, code = row + size * 2, end = code; column < end; column += 8, code += 4) {
    let picked = v128.load32_zero(weights + <usize>load<u16>(column) * 4);
    picked = v128.load32_lane(weights + <usize>load<u16>(column, 2) * 4, picked, 1);
    picked = v128.load32_lane(weights + <usize>load<u16>(column, 4) * 4, picked, 2);
    picked = v128.load32_lane(weights + <usize>load<u16>(column, 6) * 4, picked, 3);
    const roots = f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(code))));
    sums = f32x4.add(sums, f32x4.mul(picked, f32x4.mul(roots, roots)));
  }
  const low = f32x4.extract_lane(sums, 0) + f32x4.extract_lane(sums, 1);
  return (low + f32x4.extract_lane(sums, 2) + f32x4.extract_lane(sums, 3)) * load<f32>(levels, 4);
}

function plusProduct(sums: v128, factor: v128, other: v128): v128 {
  return f32x4.add(sums, f32x4.mul(factor, other));
}

/** A row times a matrix four wide. */
export function gatherNarrow(row: usize, size: usize, result: usize): void {
  let even = f32x4.splat(0);
  let odd = even;
  for (let column = row, code = row + size * 2, end = code; column < end; column += 4, code += 2) {
    even = plusProduct(even, level(code), v128.load(entry(column, 4)));
    odd = plusProduct(odd, level(code + 1), v128.load(entry(column + 2, 4)));
  }
  v128.store(result, f32x4.add(even, odd));
}

/** Adds a row, times each of four factors, to the matrix's columns. */
export function scatterNarrow(row: usize, size: usize, factors: usize): void {
  const factor = v128.load(factors);
  for (let column = row, code = row + size * 2, end = code; column < end; column += 2, code++) {
    const to = entry(column, 4);
    v128.store(to, plusProduct(v128.load(to), level(code), factor));
  }
}

export function gatherWide(row: usize, size: usize, result: usize): void {
  // Half of the width at a time, so that the sums stay in registers.
  for (let half: usize = 0; half < WIDE * 4; half += 64) {
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let column = row, code = row + size * 2, end = code; column < end; column += 2, code++) {
      const from = entry(column, WIDE) + half;
      const value = level(code);
      a = plusProduct(a, value, v128.load(from));
      b = plusProduct(b, value, v128.load(from, 16));
      c = plusProduct(c, value, v128.load(from, 32));
      d = plusProduct(d, value, v128.load(from, 48));
    }
    v128.store(result + half, a);
    v128.store(result + half, b, 16);
    v128.store(result + half, c, 32);
    v128.store(result + half, d, 48);
  }
}

export function scatterWide(row: usize, size: usize, factors: usize): void {
  for (let half: usize = 0; half < WIDE * 4; half += 64) {
    const a = v128.load(factors + half);
    const b = v128.load(factors + half, 16);
    const c = v128.load(factors + half, 32);
    const d = v128.load(factors + half, 48);
    for (let column = row, code = row + size * 2, end = code; column < end; column += 2, code++) {
      const to = entry(column, WIDE) + half;
      const value = level(code);
      v128.store(to, plusProduct(v128.load(to), value, a));
      v128.store(to, plusProduct(v128.load(to, 16), value, b), 16);
      v128.store(to, plusProduct(v128.load(to, 32), value, c), 32);
      v128.store(to, plusProduct(v128.load(to, 48), value, d), 48);
    }
  }
}
