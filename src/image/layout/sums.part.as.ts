// Sums of ink along rows and down pixel columns.

/** The ink in each row of each upright slab, 32 pixels wide, slab after slab. */
export function slabProfiles(ink: usize, stride: i32, height: i32, profiles: usize): void {
  for (let y = 0; y < height; y += 4) {
    // The last four rows may overlap those before them.
    const top = max(0, min(y, height - 4));
    for (let slab = 0; slab < stride >> 5; slab++) {
      const at = ink + top * stride + (slab << 5);
      const upper = addPairs(eighths(at), eighths(at + stride));
      const lower = addPairs(eighths(at + 2 * stride), eighths(at + 3 * stride));
      const sums = i32x4.extadd_pairwise_i16x8_s(addPairs(upper, lower));
      v128.store(profiles + ((slab * height + top) << 2), f32x4.convert_i32x4_s(sums));
    }
  }
}

/** 32 pixels summed into eight lanes. */
function eighths(at: usize): v128 {
  return i16x8.add(i16x8.extadd_pairwise_i8x16_u(v128.load(at)), i16x8.extadd_pairwise_i8x16_u(v128.load(at, 16)));
}

function addPairs(one: v128, other: v128): v128 {
  return i16x8.narrow_i32x4_s(i32x4.extadd_pairwise_i16x8_s(one), i32x4.extadd_pairwise_i16x8_s(other));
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

/** Replaces each value by the rise to the next but one, limited so that rules and pictures do not outweigh print. */
export function keepEdges(values: usize, count: i32): void {
  for (let at = values, end = values + (count << 2); at < end; at += 16) {
    const rise = f32x4.sub(v128.load(at, 8), v128.load(at));
    v128.store(at, f32x4.div(rise, f32x4.add(f32x4.splat(1500), f32x4.abs(rise))));
  }
}

/**
 * For each row, the root of the summed squares of the slabs' ink, which lets a short line stand out between long ones.
 * What a slab has in every row nearby is a rule or a stain, and is left out.
 */
export function rowProfile(profiles: usize, slabs: i32, height: i32, reach: i32, out: usize): void {
  for (let slab = 0; slab < slabs; slab++) {
    const profile = profiles + ((slab * height) << 2);
    let before = least(profile, 0, min(reach, height));
    let here = before;
    for (let top = 0; top < height; top += reach) {
      const after = least(profile, top + reach, min(top + 2 * reach, height));
      const floor = reinterpret<f32>(min(before, min(here, after)));
      for (let y = top << 2, end = min(top + reach, height) << 2; y < end; y += 4) {
        const ink = load<f32>(profile + y) - floor;
        store<f32>(out + y, load<f32>(out + y) + ink * ink);
      }
      before = here;
      here = after;
    }
  }
  const unit: f32 = 1 / (255 * 32 * sqrt(<f32>slabs));
  for (let at = out; at < out + (height << 2); at += 4) store<f32>(at, unit * sqrt(load<f32>(at)));
}

/** The bits of the least of some floats, which order as integers do since none is negative. */
function least(values: usize, from: i32, to: i32): i32 {
  let lowest = i32.MAX_VALUE;
  for (let at = from; at < to; at++) lowest = min(lowest, load<i32>(values + (at << 2)));
  return lowest;
}

/**
 * The mean ink, from 0 to 1, of each pixel column between two rows, of which the first 256 count. With a `step`, it is
 * instead the mean change between each pixel and the one so many rows below.
 */
export function meanDown(ink: usize, stride: i32, height: i32, from: i32, to: i32, step: i32, means: usize): void {
  const top = max(0, from);
  const rows = min(min(to, height - step) - top, 256);
  const unit = f32x4.splat(1 / (255 * <f32>max(1, rows)));
  const compared = i8x16.splat(step > 0 ? -1 : 0);
  for (let x = 0; x < stride; x += 16) {
    let low = i16x8.splat(0);
    let high = i16x8.splat(0);
    for (let y = 0, at = ink + top * stride + x; y < rows; y++, at += stride) {
      const own = v128.load(at);
      const other = v128.and(v128.load(at + step * stride), compared);
      const change = v128.or(i8x16.sub_sat_u(own, other), i8x16.sub_sat_u(other, own));
      low = i16x8.add(low, i16x8.extend_low_i8x16_u(change));
      high = i16x8.add(high, i16x8.extend_high_i8x16_u(change));
    }
    const out = means + (x << 2);
    v128.store(out, f32x4.mul(unit, f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(low))));
    v128.store(out, f32x4.mul(unit, f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_u(low))), 16);
    v128.store(out, f32x4.mul(unit, f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(high))), 32);
    v128.store(out, f32x4.mul(unit, f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_u(high))), 48);
  }
}
