// Products of packed rows (see sparse-rows.ts) with a dense matrix that has a row for each of their columns.
import { gatherRows, scatterRows } from "./wide-rows.part.as";

const NARROW: usize = 4;
const WIDE: usize = 32;

/** What each byte of a row stands for. */
export const levels: usize = 1024;
export const matrix: usize = levels + 256 * 4;
/** Only a narrow matrix is scaled, so its scales lie where a wide one goes on. */
export const scales: usize = matrix + 65536 * NARROW * 4;
/** The caller lays out rows and results from here on. */
export const free: usize = matrix + 65536 * WIDE * 4;
memory.grow(<i32>(free >> 16) + 1);

function level(at: usize): v128 {
  return v128.load32_splat(levels + <usize>load<u8>(at) * 4);
}

function entry(at: usize): usize {
  return matrix + <usize>load<u16>(at) * NARROW * 4;
}

/** A row times a matrix one wide. */
export function dot(row: usize, size: usize): f32 {
  let sums = f32x4.splat(0);
  for (let column = row, code = row + size * 2, end = code; column < end; column += 8, code += 4) {
    let picked = v128.load32_zero(matrix + <usize>load<u16>(column) * 4);
    picked = v128.load32_lane(matrix + <usize>load<u16>(column, 2) * 4, picked, 1);
    picked = v128.load32_lane(matrix + <usize>load<u16>(column, 4) * 4, picked, 2);
    picked = v128.load32_lane(matrix + <usize>load<u16>(column, 6) * 4, picked, 3);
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

export function scaleNarrow(columns: usize): void {
  for (let at: usize = 0, end = columns * NARROW * 4; at < end; at += 16) {
    v128.store(at, f32x4.mul(v128.load(at, matrix), v128.load(at, scales)), matrix);
  }
}

/** A row times a matrix four wide. */
export function gatherNarrow(row: usize, size: usize, result: usize): void {
  let even = f32x4.splat(0);
  let odd = even;
  for (let column = row, code = row + size * 2, end = code; column < end; column += 4, code += 2) {
    even = f32x4.add(even, f32x4.mul(level(code), v128.load(entry(column))));
    odd = f32x4.add(odd, f32x4.mul(level(code + 1), v128.load(entry(column + 2))));
  }
  v128.store(result, f32x4.add(even, odd));
}

/** Adds a row, times each of four factors, to the matrix's columns. */
export function scatterNarrow(row: usize, size: usize, factors: usize): void {
  const factor = v128.load(factors);
  for (let column = row, code = row + size * 2, end = code; column < end; column += 8, code += 4) {
    // All four are looked up first, because a store whose address is not known yet holds up the loads after it.
    const first = entry(column);
    const second = entry(column + 2);
    const third = entry(column + 4);
    const fourth = entry(column + 6);
    addTo(first, f32x4.mul(level(code), factor));
    addTo(second, f32x4.mul(level(code + 1), factor));
    addTo(third, f32x4.mul(level(code + 2), factor));
    addTo(fourth, f32x4.mul(level(code + 3), factor));
  }
}

function addTo(place: usize, values: v128): void {
  v128.store(place, f32x4.add(v128.load(place), values));
}

@unmanaged
class PackedRow {
  offset(at: usize, _size: usize): usize {
    return <usize>load<u16>(changetype<usize>(this) + at * 2) * WIDE * 4;
  }

  value(at: usize, size: usize): v128 {
    return level(changetype<usize>(this) + size * 2 + at);
  }
}

export function gatherWide(row: usize, size: usize, result: usize): void {
  memory.fill(result, 0, WIDE * 4);
  gatherRows(changetype<PackedRow>(row), size, matrix, result);
}

export function scatterWide(row: usize, size: usize, factors: usize): void {
  scatterRows(changetype<PackedRow>(row), size, matrix, factors);
}
