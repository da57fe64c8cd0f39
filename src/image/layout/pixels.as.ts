// The passes over every pixel of a page. Rows are `stride` bytes apart, and a stride is a multiple of 32.

/** The lightest and darkest grey of each 16 by 16 tile. */
export function tileExtremes(grey: usize, stride: i32, height: i32, lightest: usize, darkest: usize): void {
  let tile = 0;
  for (let top = 0; top < height; top += 16) {
    for (let x = 0; x < stride; x += 16, tile++) {
      let high = i8x16.splat(0);
      let low = i8x16.splat(-1);
      for (let y = top; y < min(top + 16, height); y++) {
        const row = v128.load(grey + y * stride + x);
        high = i8x16.max_u(high, row);
        low = i8x16.min_u(low, row);
      }
      store<u8>(lightest + tile, highest(high));
      store<u8>(darkest + tile, 255 - highest(v128.not(low)));
    }
  }
}

function highest(bytes: v128): i32 {
  let high = i8x16.max_u(bytes, i64x2.shuffle(bytes, bytes, 1, 0));
  high = i8x16.max_u(high, i64x2.shr_u(high, 32));
  high = i8x16.max_u(high, i64x2.shr_u(high, 16));
  return i8x16.extract_lane_u(i8x16.max_u(high, i64x2.shr_u(high, 8)), 0);
}

/** Turns grey into ink in place: how far a pixel lies below its tile's paper, times its gain in sixteenths. */
export function greyToInk(grey: usize, stride: i32, height: i32, papers: usize, gains: usize): void {
  for (let y = 0; y < height; y++) {
    let tile = (y >> 4) * (stride >> 4);
    for (let at = grey + y * stride, end = at + stride; at < end; at += 16, tile++) {
      const depth = i8x16.sub_sat_u(v128.load8_splat(papers + tile), v128.load(at));
      const gain = v128.load8_splat(gains + tile);
      const low = i16x8.shr_u(i16x8.extmul_low_i8x16_u(depth, gain), 4);
      const high = i16x8.shr_u(i16x8.extmul_high_i8x16_u(depth, gain), 4);
      v128.store(at, i8x16.narrow_i16x8_u(low, high));
    }
  }
}

/** The ink in each row of each upright slab, 32 pixels wide, slab after slab. */
export function slabProfiles(ink: usize, stride: i32, height: i32, profiles: usize): void {
  for (let y = 0; y < height; y++) {
    for (let slab = 0; slab < stride >> 5; slab++) {
      const at = ink + y * stride + (slab << 5);
      const pairs = i16x8.add(
        i16x8.extadd_pairwise_i8x16_u(v128.load(at)),
        i16x8.extadd_pairwise_i8x16_u(v128.load(at, 16)),
      );
      const sums = f32x4.convert_i32x4_s(i32x4.extadd_pairwise_i16x8_u(pairs));
      store<f32>(profiles + ((slab * height + y) << 2), total(sums));
    }
  }
}

function total(lanes: v128): f32 {
  const halves = f32x4.add(lanes, i64x2.shuffle(lanes, lanes, 1, 0));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

export function dot(one: usize, other: usize, length: i32): f32 {
  let sums = f32x4.splat(0);
  let at = 0;
  for (; at + 4 <= length; at += 4) {
    sums = f32x4.add(sums, f32x4.mul(v128.load(one + (at << 2)), v128.load(other + (at << 2))));
  }
  let sum = total(sums);
  for (; at < length; at++) sum += load<f32>(one + (at << 2)) * load<f32>(other + (at << 2));
  return sum;
}

/** Down each pixel column, the sum of differences between two blocks of rows; at most 257 rows. */
export function differences(one: usize, other: usize, otherStride: i32, stride: i32, rows: i32, sums: usize): void {
  for (let x = 0; x < stride; x += 16) {
    let low = i16x8.splat(0);
    let high = i16x8.splat(0);
    for (let y = 0; y < rows; y++) {
      const a = v128.load(one + y * stride + x);
      const b = v128.load(other + y * otherStride + x);
      const difference = v128.or(i8x16.sub_sat_u(a, b), i8x16.sub_sat_u(b, a));
      low = i16x8.add(low, i16x8.extend_low_i8x16_u(difference));
      high = i16x8.add(high, i16x8.extend_high_i8x16_u(difference));
    }
    v128.store(sums + (x << 1), low);
    v128.store(sums + (x << 1), high, 16);
  }
}

/** Copies `width` pixels from (left, top) along a slope into a row that is already blank. */
export function copySloping(
  source: usize,
  stride: i32,
  height: i32,
  left: i32,
  top: f32,
  slope: f32,
  row: usize,
  width: i32,
): void {
  const end = min(width, stride - left);
  for (let x = max(0, -left); x < end; x += 16) {
    const exact = top + slope * <f32>(x + 8);
    const y = <i32>floor(exact);
    if (y < 0 || y >= height) continue;
    const at = source + y * stride + left + x;
    const upper = v128.load(at);
    const lower = y + 1 < height ? v128.load(at + stride) : upper;
    const part = exact - <f32>y;
    v128.store(row + x, part < 0.25 ? upper : part > 0.75 ? lower : i8x16.avgr_u(upper, lower));
  }
  if (end > 0) v128.store(row + end, i8x16.splat(0));
}
