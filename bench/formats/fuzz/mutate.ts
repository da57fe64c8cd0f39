import type { Random } from "../../../src/learners/random.ts";

const MOST_BYTES = 2 ** 20;
const EDGE_BYTES = [0, 1, 0x0a, 0x0d, 0x1b, 0x1d, 0x1e, 0x1f, 0x20, 0x7f, 0x80, 0xff];
const EDGE_TEXTS = [
  "-1",
  "0",
  "99999999999",
  "1e308",
  "NaN",
  "__proto__",
  "constructor",
  '"',
  "<",
  "&",
  "\\",
  "{",
  "$",
];

/** A few random edits of one seed, some of which borrow from another. */
export function mutated(seeds: readonly Buffer[], random: Random): Buffer {
  const below = (end: number): number => Math.floor(random() * end);
  const oneOf = <Entry>(entries: readonly Entry[]): Entry => entries[below(entries.length)];
  const stretchOf = (bytes: Buffer): Buffer => {
    const start = below(bytes.length);
    return bytes.subarray(start, start + 1 + below(2 ** below(9)));
  };
  let bytes = oneOf(seeds);
  for (let edits = 1 + below(2 ** below(4)); edits > 0; edits--) {
    const at = below(bytes.length);
    const replace = (length: number, insert: Buffer | string): Buffer =>
      Buffer.concat([bytes.subarray(0, at), Buffer.from(insert), bytes.subarray(at + length)]);
    bytes = oneOf<() => Buffer>([
      () => replace(1, Buffer.of(bytes[at] ^ (1 << below(8)))),
      () => replace(1, Buffer.of(below(256))),
      () => replace(1, Buffer.of(oneOf(EDGE_BYTES))),
      () => replace(4, Buffer.alloc(4, oneOf(EDGE_BYTES))),
      () => replace(below(4), oneOf(EDGE_TEXTS)),
      () => replace(below(2 ** below(9)), ""),
      () => replace(0, stretchOf(bytes)),
      () => replace(below(20), stretchOf(oneOf(seeds))),
      () => (below(4) === 0 ? bytes.subarray(0, at) : bytes),
      // Long repetitions are what shows up quadratic work and deep recursion.
      () =>
        replace(
          0,
          Buffer.alloc(below(2 ** below(20)), bytes.toString("latin1", at, at + 1 + below(40)) || " ", "latin1"),
        ),
    ])().subarray(0, MOST_BYTES);
  }
  return bytes;
}
