// The network's inner loops. Pointers address 32-bit values, and every matrix has rows of `width` bytes.
// A batch is worked through input by input, not example by example: the weights then stream past once,
// and all that is reached at random, the batch's nodes, stays in the processor's nearest cache.
import { gatherRows, scatterRows } from "./wide-rows.part.as";

/** One input's entries. Each is the offset of an example's nodes, and that example's value for the input. */
@unmanaged
class Entries {
  offset(at: usize, _count: usize): usize {
    return load<usize>(changetype<usize>(this) + at * 8);
  }

  value(at: usize, _count: usize): v128 {
    return v128.load32_splat(changetype<usize>(this) + at * 8, 4);
  }
}

/** Sorts a batch's values by input. Afterwards `starts` holds where each input's entries begin. */
export function transpose(
  starts: usize,
  entries: usize,
  columns: usize,
  values: usize,
  ends: usize,
  examples: usize,
  inputs: usize,
  width: usize,
): void {
  memory.fill(starts, 0, (inputs + 1) << 2);
  let at = load<usize>(ends + (examples << 2)) << 2;
  for (let counted: usize = 0; counted < at; counted += 4) {
    const cell = starts + (load<usize>(columns + counted) << 2);
    store<usize>(cell, load<usize>(cell) + 8);
  }
  for (let input: usize = 0, end = entries; input <= inputs; input++) {
    end += load<usize>(starts + (input << 2));
    store<usize>(starts + (input << 2), end);
  }
  for (let example = examples; example-- > 0; ) {
    for (const first = load<usize>(ends + (example << 2)) << 2; at > first; ) {
      at -= 4;
      const cell = starts + (load<usize>(columns + at) << 2);
      const entry = load<usize>(cell) - 8;
      store<usize>(cell, entry);
      store<usize>(entry, example * width);
      store<f32>(entry, load<f32>(values + at), 4);
    }
  }
}

/** Adds each input's weights, times its value in each example, to that example's nodes. */
export function forward(nodes: usize, weights: usize, starts: usize, inputs: usize, width: usize): void {
  for (let input: usize = 0; input < inputs; input++) {
    const cell = starts + (input << 2);
    spread(weights + input * width, nodes, width, load<usize>(cell), load<usize>(cell, 4));
  }
}

/** Adds the gradient of each input's weights, given the nodes' errors. */
export function backward(errors: usize, gradient: usize, starts: usize, inputs: usize, width: usize): void {
  for (let input: usize = 0; input < inputs; input++) {
    const cell = starts + (input << 2);
    gather(gradient + input * width, errors, width, load<usize>(cell), load<usize>(cell, 4));
  }
}

function gather(target: usize, matrix: usize, width: usize, first: usize, end: usize): void {
  let node: usize = 0;
  for (; node + 128 <= width; node += 128) {
    gatherRows(changetype<Entries>(first), (end - first) / 8, matrix + node, target + node);
  }
  for (; node < width; node += 4) {
    let sum = load<f32>(target + node);
    for (let at = first; at < end; at += 8) {
      sum += load<f32>(at, 4) * load<f32>(matrix + node + load<usize>(at));
    }
    store<f32>(target + node, sum);
  }
}

function spread(source: usize, matrix: usize, width: usize, first: usize, end: usize): void {
  let node: usize = 0;
  for (; node + 128 <= width; node += 128) {
    scatterRows(changetype<Entries>(first), (end - first) / 8, matrix + node, source + node);
  }
  for (; node < width; node += 4) {
    for (let at = first; at < end; at += 8) {
      const cell = matrix + node + load<usize>(at);
      store<f32>(cell, load<f32>(cell) + load<f32>(at, 4) * load<f32>(source + node));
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

/** One step of Adam, which also clears the gradient. It works in fours, past `count` if need be. */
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

/** One step of descent with momentum, which also clears the gradient. It works in fours, past `count` if need be. */
export function descend(weights: usize, gradient: usize, velocity: usize, count: usize, rate: f32, keep: f32): void {
  for (let at: usize = 0; at < count << 2; at += 16) {
    const speed = inline.always(blend(velocity + at, keep, v128.load(gradient + at)));
    v128.store(weights + at, f32x4.sub(v128.load(weights + at), f32x4.mul(speed, f32x4.splat(rate))));
    v128.store(gradient + at, f32x4.splat(0));
  }
}
