// Which tokens occur at least twice in the collection: two bits for each slot, which all threads mark at once.

const FEWEST_SLOTS = 2 ** 22;
const MOST_SLOTS = 2 ** 30;
const SLOTS_PER_CELL = 16;
const ONCE = 1;
const TWICE = 2;

/** A table so much larger than a collection's vocabulary that a lone token seldom shares its slot. */
export function repeatTable(words: number): Int32Array {
  const slots = Math.min(MOST_SLOTS, Math.max(FEWEST_SLOTS, 2 ** Math.ceil(Math.log2(2 * words))));
  return new Int32Array(new SharedArrayBuffer((slots / SLOTS_PER_CELL) * Int32Array.BYTES_PER_ELEMENT));
}

const cellOf = (table: Int32Array, token: number): number => (token >>> 4) & (table.length - 1);
const shiftOf = (token: number): number => (token & 15) << 1;

export function isRepeated(table: Int32Array, token: number): boolean {
  return (table[cellOf(table, token)] & (TWICE << shiftOf(token))) !== 0;
}

export function noteTokens(table: Int32Array, tokens: Int32Array): void {
  for (let at = 0; at < tokens.length; at++) {
    if (isRepeated(table, tokens[at])) continue;
    const cell = cellOf(table, tokens[at]);
    const shift = shiftOf(tokens[at]);
    if (Atomics.or(table, cell, ONCE << shift) & (ONCE << shift)) Atomics.or(table, cell, TWICE << shift);
  }
}
