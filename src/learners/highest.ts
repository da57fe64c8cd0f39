// The leading bits of floats that are not negative are in the order of their values; those of the others come after.
const FIRST_NEGATIVE = 2 ** 15;
const tally = new Uint32Array(2 * FIRST_NEGATIVE);

/** The highest values that are not negative, ascending. Their leading bits show which few are worth sorting. */
function highest(values: Float32Array, count: number): Float32Array {
  const bits = new Uint32Array(values.buffer, values.byteOffset, values.length);
  tally.fill(0);
  for (let at = 0; at < bits.length; at++) tally[bits[at] >>> 16]++;
  let least = FIRST_NEGATIVE;
  let kept = 0;
  while (least > 0 && kept < count) kept += tally[--least];
  const candidates = new Float32Array(kept);
  for (let at = 0, next = 0; at < bits.length; at++) {
    if (values[at] >= 0 && bits[at] >>> 16 >= least) candidates[next++] = values[at];
  }
  return candidates.sort().subarray(Math.max(0, kept - count));
}

/** The indices of the `count` highest values, ascending. Ties go to the first; negative values are never taken. */
export function placesOfHighest(values: Float32Array, count: number): Uint32Array {
  const chosen = highest(values, count);
  const places = new Uint32Array(chosen.length);
  const least = chosen[0];
  for (let at = 0, next = 0, equalsLeft = chosen.lastIndexOf(least) + 1; next < places.length; at++) {
    if (values[at] > least || (values[at] === least && equalsLeft-- > 0)) places[next++] = at;
  }
  return places;
}
