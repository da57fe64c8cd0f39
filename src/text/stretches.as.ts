// Finds the run of slices whose own stems speak most for a genre. profile.ts describes what is placed at `input`.
const SLICES: usize = 64;
export const WIDTH: usize = 3;

/** A signed byte for each column. */
export const weights: usize = 1024;
export const input: usize = weights + 65536 + 16;
const sums: usize = input + 16384;
/** For each number of stems in a run: what its excess is multiplied by. */
export const factors: usize = sums + 32768;
memory.grow(3);

/** The first slice of the run that `strongest` last found. */
export let start: usize = 0;

/** By how much the best run's weights exceed those of the book's other placed stems. */
export function strongest(): f32 {
  const count = <usize>load<u16>((SLICES - 1) * 2, input);
  let sum = 0;
  for (let at: usize = 0; at < count; at++) {
    sum += load<i8>(<usize>load<u16>(at * 2, input + SLICES * 2), weights);
    store<i32>(at * 4, sum, sums + 4);
  }
  const mean = <f32>sum / <f32>(<i32>count + 1);
  // A run's number goes in the low bits of its strength, so that the best is found without a branch.
  let best = 0;
  for (let slice: usize = 0; slice + WIDTH <= SLICES; slice++) {
    // What lies before the input is zero.
    const from = <usize>load<u16>(slice * 2, input - 2);
    const to = <usize>load<u16>((slice + WIDTH - 1) * 2, input);
    const excess = <f32>(load<i32>(to * 4, sums) - load<i32>(from * 4, sums)) - mean * <f32>(<i32>(to - from));
    best = max(best, (reinterpret<i32>(excess * load<f32>((to - from) * 4, factors)) & ~63) | <i32>slice);
  }
  start = best & 63;
  return reinterpret<f32>(best & ~63) / (<f32>(<i32>(count * WIDTH)) / <f32>SLICES + 5);
}
