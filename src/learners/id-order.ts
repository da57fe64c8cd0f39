// Units are sampled and ordered by hashes drawn from their ids, so that no result depends on the order of import.

import { lowestFirst } from "../basics/order.ts";

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  const twice = Math.imul(once ^ (once >>> 15), 0x846ca68b);
  return (twice ^ (twice >>> 16)) >>> 0;
}

const LOW = 2 ** 21;

/** A number of 53 bits, so that two ids practically never share one. */
export function idHash(id: string): number {
  let high = 1;
  let low = 2;
  for (let at = 0; at < id.length; at++) {
    high = scramble(high + id.charCodeAt(at));
    low = scramble(low ^ high);
  }
  return high * LOW + (low % LOW);
}

/** The `count` units with the lowest hashes, in their order. Each seed shuffles the hashes anew. */
export function firstByHash<Unit>(
  units: readonly Unit[],
  hash: (unit: Unit) => number,
  count: number,
  seed: number,
): Unit[] {
  const salt = scramble(seed);
  const hashes = new Float64Array(units.length).map((_, at) => {
    const own = hash(units[at]);
    return scramble(Math.floor(own / LOW) ^ salt) * LOW + (own % LOW);
  });
  return lowestFirst(hashes, count).map((at) => units[at]);
}
