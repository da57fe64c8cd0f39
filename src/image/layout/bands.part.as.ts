// The search for gutters, on rows of floats with one for each place in a band. Each row has blank room on both sides.

/** The mean of each place's pixels and of `extra` more on either side. */
export function pool(pixels: usize, placeWidth: i32, extra: i32, places: usize, count: i32): void {
  const span = placeWidth + 2 * extra;
  const unit: f32 = 1 / <f32>span;
  for (let place = 1; place < count - 1; place++) {
    const from = pixels + ((place * placeWidth - extra) << 2);
    let sum: f32 = 0;
    for (let x = 0; x < span; x++) sum += load<f32>(from + (x << 2));
    store<f32>(places + (place << 2), sum * unit);
  }
}

/** The mean of each value and those within `reach` of it. */
export function broaden(values: usize, reach: i32, means: usize, count: i32): void {
  const unit = f32x4.splat(1 / <f32>(reach * 2 + 1));
  for (let at = 0; at < count << 2; at += 16) {
    let sums = f32x4.splat(0);
    for (let off = -reach; off <= reach; off++) sums = f32x4.add(sums, v128.load(values + at + (off << 2)));
    v128.store(means + at, f32x4.mul(sums, unit));
  }
}

function times(lanes: v128, factor: f32): v128 {
  return f32x4.mul(lanes, f32x4.splat(factor));
}

/**
 * A gutter has print beside it, best on both sides, and none in it; a rule is dark, even, and darker than its flanks.
 * Also multiplies `fine` by `unit`.
 */
export function weighGutters(
  fine: usize,
  broad: usize,
  dark: usize,
  reach: i32,
  unit: f32,
  out: usize,
  count: i32,
): void {
  const aside = ((reach * 5 + 2) >> 2) << 2;
  const near = max(2, reach >> 1) << 2;
  for (let at = 0; at < count << 2; at += 16) {
    const left = times(v128.load(broad + at - aside), unit);
    const right = times(v128.load(broad + at + aside), unit);
    const more = f32x4.pmax(left, right);
    const sides = f32x4.add(times(more, 0.4), times(f32x4.pmin(left, right), 0.6));
    const own = v128.load(fine + at);
    const white = f32x4.div(f32x4.sub(sides, times(own, unit * 1.7)), f32x4.pmax(more, f32x4.splat(0.6)));
    const flanks = f32x4.pmax(v128.load(dark + at - near), v128.load(dark + at + near));
    const rule = times(f32x4.sub(f32x4.sub(v128.load(dark + at), own), times(flanks, 0.7)), 2.5);
    const ruled = f32x4.pmin(f32x4.pmax(rule, f32x4.splat(0)), f32x4.splat(0.7));
    v128.store(out + at, f32x4.sub(f32x4.add(white, ruled), f32x4.splat(0.04)));
    v128.store(fine + at, times(own, unit));
  }
}

/** The most evidence that a path can have gathered at each place, given the same for the band before. */
export function gather(before: usize, evidence: usize, costOfDrift: f32, sums: usize, count: i32): void {
  for (let at = 0; at < count << 2; at += 16) {
    const drifted = f32x4.sub(
      f32x4.pmax(v128.load(before + at - 4), v128.load(before + at + 4)),
      f32x4.splat(costOfDrift),
    );
    const best = f32x4.pmax(f32x4.pmax(drifted, v128.load(before + at)), f32x4.splat(0));
    v128.store(sums + at, f32x4.add(v128.load(evidence + at), best));
  }
  store<f32>(sums, 0);
  v128.store(sums + ((count - 1) << 2), f32x4.splat(0));
}
