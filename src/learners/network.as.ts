// The network's inner loops. Pointers address 32-bit values, and a matrix has a row of `hidden` for each input.

/** Adds each input's row of weights, times its value, to the nodes. */
export function gather(nodes: usize, weights: usize, hidden: usize, columns: usize, values: usize, count: usize): void {
  const width = hidden << 2;
  const end = count << 2;
  let node: usize = 0;
  for (; node + 128 <= width; node += 128) {
    const sums = nodes + node;
    let a = v128.load(sums);
    let b = v128.load(sums, 16);
    let c = v128.load(sums, 32);
    let d = v128.load(sums, 48);
    let e = v128.load(sums, 64);
    let f = v128.load(sums, 80);
    let g = v128.load(sums, 96);
    let h = v128.load(sums, 112);
    for (let at: usize = 0; at < end; at += 4) {
      const row = weights + node + <usize>load<u32>(columns + at) * width;
      const value = v128.load32_splat(values + at);
      a = f32x4.add(a, f32x4.mul(value, v128.load(row)));
      b = f32x4.add(b, f32x4.mul(value, v128.load(row, 16)));
      c = f32x4.add(c, f32x4.mul(value, v128.load(row, 32)));
      d = f32x4.add(d, f32x4.mul(value, v128.load(row, 48)));
      e = f32x4.add(e, f32x4.mul(value, v128.load(row, 64)));
      f = f32x4.add(f, f32x4.mul(value, v128.load(row, 80)));
      g = f32x4.add(g, f32x4.mul(value, v128.load(row, 96)));
      h = f32x4.add(h, f32x4.mul(value, v128.load(row, 112)));
    }
    v128.store(sums, a);
    v128.store(sums, b, 16);
    v128.store(sums, c, 32);
    v128.store(sums, d, 48);
    v128.store(sums, e, 64);
    v128.store(sums, f, 80);
    v128.store(sums, g, 96);
    v128.store(sums, h, 112);
  }
  for (; node < width; node += 4) {
    let sum = load<f32>(nodes + node);
    for (let at: usize = 0; at < end; at += 4) {
      sum += load<f32>(values + at) * load<f32>(weights + node + <usize>load<u32>(columns + at) * width);
    }
    store<f32>(nodes + node, sum);
  }
}

/** Adds the nodes' errors, times each input's value, to that input's row of the gradient. */
export function spread(errors: usize, matrix: usize, hidden: usize, columns: usize, values: usize, count: usize): void {
  const width = hidden << 2;
  const end = count << 2;
  let node: usize = 0;
  for (; node + 128 <= width; node += 128) {
    const a = v128.load(errors + node);
    const b = v128.load(errors + node, 16);
    const c = v128.load(errors + node, 32);
    const d = v128.load(errors + node, 48);
    const e = v128.load(errors + node, 64);
    const f = v128.load(errors + node, 80);
    const g = v128.load(errors + node, 96);
    const h = v128.load(errors + node, 112);
    for (let at: usize = 0; at < end; at += 4) {
      const row = matrix + node + <usize>load<u32>(columns + at) * width;
      const value = v128.load32_splat(values + at);
      v128.store(row, f32x4.add(v128.load(row), f32x4.mul(value, a)));
      v128.store(row, f32x4.add(v128.load(row, 16), f32x4.mul(value, b)), 16);
      v128.store(row, f32x4.add(v128.load(row, 32), f32x4.mul(value, c)), 32);
      v128.store(row, f32x4.add(v128.load(row, 48), f32x4.mul(value, d)), 48);
      v128.store(row, f32x4.add(v128.load(row, 64), f32x4.mul(value, e)), 64);
      v128.store(row, f32x4.add(v128.load(row, 80), f32x4.mul(value, f)), 80);
      v128.store(row, f32x4.add(v128.load(row, 96), f32x4.mul(value, g)), 96);
      v128.store(row, f32x4.add(v128.load(row, 112), f32x4.mul(value, h)), 112);
    }
  }
  for (; node < width; node += 4) {
    for (let at: usize = 0; at < end; at += 4) {
      const cell = matrix + node + <usize>load<u32>(columns + at) * width;
      store<f32>(cell, load<f32>(cell) + load<f32>(values + at) * load<f32>(errors + node));
    }
  }
}

// Keeps decaying averages out of the subnormal range, where some processors are a hundred times slower.
const FLOOR: f32 = 1e-30;

function blend(average: usize, keep: f32, addition: v128): v128 {
  const kept = f32x4.mul(v128.load(average), f32x4.splat(keep));
  const blended = f32x4.add(f32x4.add(kept, addition), f32x4.splat(FLOOR));
  v128.store(average, blended);
  return blended;
}

/** One step of Adam, which also clears the gradient. `count` is a multiple of four. */
export function adam(weights: usize, gradient: usize, velocity: usize, squares: usize, count: usize, rate: f32): void {
  for (let at: usize = 0; at < count << 2; at += 16) {
    const slope = v128.load(gradient + at);
    const first = inline.always(blend(velocity + at, 0.9, f32x4.mul(slope, f32x4.splat(0.1))));
    const second = inline.always(blend(squares + at, 0.999, f32x4.mul(f32x4.mul(slope, slope), f32x4.splat(0.001))));
    const step = f32x4.div(f32x4.mul(first, f32x4.splat(rate)), f32x4.add(f32x4.sqrt(second), f32x4.splat(1e-8)));
    v128.store(weights + at, f32x4.sub(v128.load(weights + at), step));
    v128.store(gradient + at, f32x4.splat(0));
  }
}

/** One step of descent with momentum, which also clears the gradient. `count` is a multiple of four. */
export function descend(weights: usize, gradient: usize, velocity: usize, count: usize, rate: f32, keep: f32): void {
  for (let at: usize = 0; at < count << 2; at += 16) {
    const speed = inline.always(blend(velocity + at, keep, v128.load(gradient + at)));
    v128.store(weights + at, f32x4.sub(v128.load(weights + at), f32x4.mul(speed, f32x4.splat(rate))));
    v128.store(gradient + at, f32x4.splat(0));
  }
}
