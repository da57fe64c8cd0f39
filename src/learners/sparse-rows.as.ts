// Products of packed rows (see sparse-rows.ts) with a dense matrix that has a row for each of their columns.
const WIDE: usize = 32;

/** What each byte of a row stands for. */
export const levels: usize = 1024;
export const matrix: usize = levels + 256 * 4;
/** The caller lays out rows and results from here on. */
export const free: usize = matrix + 65536 * WIDE * 4;
memory.grow(<i32>(free >> 16) + 1);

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

/** Writes `count` of the matrix's numbers, from -1 to 1, as signed bytes: 127 times the root of each one's size. */
export function packMatrix(count: usize, to: usize): void {
  for (let at: usize = 0; at < count; at += 4) {
    const numbers = v128.load(at * 4, matrix);
    const sizes = f32x4.abs(numbers);
    const roots = f32x4.mul(f32x4.sqrt(sizes), f32x4.splat(127));
    const codes = i32x4.trunc_sat_f32x4_s(f32x4.nearest(v128.or(roots, v128.xor(numbers, sizes))));
    const halves = i16x8.narrow_i32x4_s(codes, codes);
    v128.store32_lane(to + at, i8x16.narrow_i16x8_s(halves, halves), 0);
  }
}

export function unpackMatrix(count: usize, from: usize): void {
  for (let at: usize = 0; at < count; at += 4) {
    const codes = i32x4.extend_low_i16x8_s(i16x8.extend_low_i8x16_s(v128.load32_zero(from + at)));
    const roots = f32x4.div(f32x4.convert_i32x4_s(codes), f32x4.splat(127));
    v128.store(at * 4, f32x4.mul(roots, f32x4.abs(roots)), matrix);
  }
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

/** The sums have a variable each, which keeps them in registers. */
export function gatherWide(row: usize, size: usize, result: usize): void {
  let a = f32x4.splat(0);
  let b = f32x4.splat(0);
  let c = f32x4.splat(0);
  let d = f32x4.splat(0);
  let e = f32x4.splat(0);
  let f = f32x4.splat(0);
  let g = f32x4.splat(0);
  let h = f32x4.splat(0);
  for (let column = row, code = row + size * 2, end = code; column < end; column += 2, code++) {
    const from = entry(column, WIDE);
    const value = level(code);
    a = plusProduct(a, value, v128.load(from, 0));
    b = plusProduct(b, value, v128.load(from, 16));
    c = plusProduct(c, value, v128.load(from, 32));
    d = plusProduct(d, value, v128.load(from, 48));
    e = plusProduct(e, value, v128.load(from, 64));
    f = plusProduct(f, value, v128.load(from, 80));
    g = plusProduct(g, value, v128.load(from, 96));
    h = plusProduct(h, value, v128.load(from, 112));
  }
  v128.store(result, a, 0);
  v128.store(result, b, 16);
  v128.store(result, c, 32);
  v128.store(result, d, 48);
  v128.store(result, e, 64);
  v128.store(result, f, 80);
  v128.store(result, g, 96);
  v128.store(result, h, 112);
}

export function scatterWide(row: usize, size: usize, factors: usize): void {
  const a = v128.load(factors, 0);
  const b = v128.load(factors, 16);
  const c = v128.load(factors, 32);
  const d = v128.load(factors, 48);
  const e = v128.load(factors, 64);
  const f = v128.load(factors, 80);
  const g = v128.load(factors, 96);
  const h = v128.load(factors, 112);
  for (let column = row, code = row + size * 2, end = code; column < end; column += 2, code++) {
    const to = entry(column, WIDE);
    const value = level(code);
    v128.store(to, plusProduct(v128.load(to, 0), value, a), 0);
    v128.store(to, plusProduct(v128.load(to, 16), value, b), 16);
    v128.store(to, plusProduct(v128.load(to, 32), value, c), 32);
    v128.store(to, plusProduct(v128.load(to, 48), value, d), 48);
    v128.store(to, plusProduct(v128.load(to, 64), value, e), 64);
    v128.store(to, plusProduct(v128.load(to, 80), value, f), 80);
    v128.store(to, plusProduct(v128.load(to, 96), value, g), 96);
    v128.store(to, plusProduct(v128.load(to, 112), value, h), 112);
  }
}
