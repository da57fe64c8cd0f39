// Decodes one bzip2 block at a time: Huffman codes and move-to-front, the inverse sort, then runs and the checksum.
const MOST_SYMBOLS: u32 = 900_000;
const LONGEST_CODE: u32 = 20;
const QUICK_BITS: u32 = 10;
const TABLE_BYTES: u32 = 4096;
const CHAINS: u32 = 16;
const CHAIN_START: u32 = 0x80000000;

const INPUT_BYTES: u32 = 1 << 23;
const OUTPUT_BYTES: u32 = 1 << 20;
export const input = heap.alloc(INPUT_BYTES + 8192);
export const output = heap.alloc(OUTPUT_BYTES + 512);
/** For each of six codes: quick look-ups, then each length's limit and offset, then the symbols in code order. */
const tables = heap.alloc(TABLE_BYTES * 6);
const selectors = heap.alloc(32768);
const lengths = heap.alloc(258);
const recent = heap.alloc(256 + 32) + 16;
const counts = heap.alloc(1024);
const links = heap.alloc(MOST_SYMBOLS * 4);
const chainText = heap.alloc(MOST_SYMBOLS * CHAINS);
/** For each chain, at 4 and 8: the link that it has reached, and where it writes next. */
const chains = heap.alloc(CHAINS * 16);
const running = heap.alloc(CHAINS);
const text = heap.alloc(MOST_SYMBOLS * 2);
const crcTable = heap.alloc(4096);

/** The next bit of the input. If decoding fails with this past the input's end, the input was cut short. */
export let position: u32 = 0;
export let checksum: u32 = 0;
let size: u32 = 0;
let emitted: u32 = 0;
let run: u32 = 0;
let previous: i32 = -1;

for (let entry: u32 = 0; entry < 1024; entry++) {
  let crc = entry << 24;
  for (let bit: u32 = 0; bit < 8 + 8 * (entry >> 8); bit++) crc = (crc << 1) ^ (crc >> 31 ? 0x04c11db7 : 0);
  store<u32>(crcTable + entry * 4, crc);
}

function peek(at: u32): u32 {
  const word = load<u32>(input + (at >> 3));
  return (rotl<u32>(word & 0xff00ff00, 8) | rotr<u32>(word & 0x00ff00ff, 8)) << (at & 7);
}

/** At most 24. */
export function bits(count: u32): u32 {
  position += count;
  return peek(position - count) >> (32 - count);
}

function toFront(index: u32): u8 {
  const value = load<u8>(recent + index);
  let rest = index;
  for (; rest >= 16; rest -= 16) v128.store(recent + rest - 15, v128.load(recent + rest - 16));
  const moved = i8x16.le_u(i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), i8x16.splat(rest as i8));
  const front = v128.load(recent);
  const shifted = i8x16.shuffle(
    i8x16.splat(value),
    front,
    0,
    16,
    17,
    18,
    19,
    20,
    21,
    22,
    23,
    24,
    25,
    26,
    27,
    28,
    29,
    30,
  );
  v128.store(recent, v128.bitselect(shifted, front, moved));
  return value;
}

function readTable(table: usize, symbols: u32, end: u32): bool {
  let length = bits(5);
  for (let symbol: u32 = 0; symbol < symbols; symbol++) {
    while (position <= end && bits(1)) length += bits(1) ? -1 : 1;
    if (length - 1 >= LONGEST_CODE) return false;
    store<u8>(lengths + symbol, length);
  }
  memory.fill(table, 0, 2048);
  let code: u32 = 0;
  let rank: u32 = 0;
  for (length = 1; length <= LONGEST_CODE; length++, code <<= 1) {
    store<u32>(table + length * 8, rank - code, 2052);
    for (let symbol: u32 = 0; symbol < symbols; symbol++) {
      if ((load<u8>(lengths + symbol) as u32) !== length) continue;
      if (code >> length) return false;
      store<u16>(table + 2 * rank++, symbol, 2560);
      for (let rest: u32 = 0; length <= QUICK_BITS && rest < (1 as u32) << (QUICK_BITS - length); rest++) {
        store<u16>(table + 2 * ((code << (QUICK_BITS - length)) + rest), (symbol << 5) | length);
      }
      code++;
    }
    store<u32>(table + length * 8, code, 2048);
  }
  return true;
}

/** Reads a block from just after its checksum, no further than the bit `end`. False if it is damaged. */
export function readBlock(end: u32): bool {
  const randomised = bits(1);
  const origin = bits(24);
  const ranges = bits(16);
  let used: u32 = 0;
  for (let byte: u32 = 0; byte < 256; byte++) {
    if (ranges & (0x8000 >> (byte >> 4)) && bits(1)) store<u8>(counts + used++, byte);
  }
  const codes = bits(3);
  const groups = bits(15);
  if (randomised || used === 0 || codes < 2 || codes > 6) return false;
  store<u64>(recent, 0x050403020100);
  for (let group: u32 = 0; group < groups; group++) {
    let index: u32 = 0;
    while (index < codes && bits(1)) index++;
    if (index === codes || position > end) return false;
    store<u8>(selectors + group, toFront(index));
  }
  for (let code: u32 = 0; code < codes; code++)
    if (!readTable(tables + code * TABLE_BYTES, used + 2, end)) return false;
  memory.copy(recent, counts, used);
  if (!readSymbols(groups, used + 1, end) || origin >= size || position > end) return false;
  unsort(origin);
  emitted = run = 0;
  previous = -1;
  checksum = 0xffffffff;
  return true;
}

/** Fills `text` with the sorted block's last column. */
function readSymbols(groups: u32, last: u32, end: u32): bool {
  let at = position;
  let filled: u32 = 0;
  let weight: u32 = 1;
  for (let group: u32 = 0; group < groups && at <= end; group++) {
    const table = tables + (load<u8>(selectors + group) as u32) * TABLE_BYTES;
    for (let left = 50; left > 0; left--) {
      const ahead = inline.always(peek(at));
      const quick = load<u16>(table + 2 * (ahead >> (32 - QUICK_BITS))) as u32;
      let symbol = quick >> 5;
      let length = quick & 31;
      if (!quick) {
        length = QUICK_BITS + 1;
        while (length <= LONGEST_CODE && ahead >> (32 - length) >= load<u32>(table + length * 8, 2048)) length++;
        if (length > LONGEST_CODE) return false;
        symbol = load<u16>(table + 2 * ((ahead >> (32 - length)) + load<u32>(table + length * 8, 2052)), 2560);
      }
      position = at += length;
      size = filled;
      if (symbol === last) return true;
      const copies = symbol < 2 ? weight << symbol : 1;
      if (filled + copies > MOST_SYMBOLS) return false;
      const value = i8x16.splat(symbol < 2 ? load<u8>(recent) : inline.always(toFront(symbol - 1)));
      for (let copied: u32 = 0; copied < copies; copied += 16) v128.store(text + filled + copied, value);
      filled += copies;
      weight = symbol < 2 ? weight << 1 : 1;
    }
  }
  return false;
}

/**
 * Undoing the sort is one long walk through memory, each step waiting for the last. Walking from several places at
 * once, each as far as the next one's start, lets those waits overlap.
 */
function unsort(origin: u32): void {
  memory.fill(counts, 0, 1024);
  for (let at: u32 = 0; at < size; at++) {
    const count = counts + 4 * (load<u8>(text + at) as u32);
    store<u32>(count, load<u32>(count) + 1);
  }
  for (let byte: u32 = 0, total: u32 = 0; byte < 256; byte++) {
    total += load<u32>(counts + 4 * byte);
    store<u32>(counts + 4 * byte, total - load<u32>(counts + 4 * byte));
  }
  for (let at: u32 = 0; at < size; at++) {
    const byte = load<u8>(text + at) as u32;
    const row = load<u32>(counts + 4 * byte);
    store<u32>(counts + 4 * byte, row + 1);
    store<u32>(links + 4 * row, (at << 8) | byte);
  }
  let active = min(CHAINS, size);
  for (let chain: u32 = 0, step = size / active; chain < active; chain++) {
    const start = links + 4 * ((origin + chain * step) % size);
    const link = load<u32>(start);
    store<u32>(start, CHAIN_START | chain);
    store<u32>(chains + 16 * chain, link, 4);
    store<u32>(chains + 16 * chain, chainText + chain * MOST_SYMBOLS, 8);
    store<u8>(running + chain, 16 * chain);
  }
  while (active > 0) {
    for (let slot: u32 = 0; slot < active; slot++) {
      const chain = chains + load<u8>(running + slot);
      const link = load<u32>(chain, 4);
      if (link & CHAIN_START) {
        store<u8>(running + slot, load<u8>(running + --active));
        continue;
      }
      const next = load<u32>(chain, 8);
      store<u8>(next, link);
      store<u32>(chain, next + 1, 8);
      store<u32>(chain, load<u32>(links + 4 * (link >> 8)), 4);
    }
  }
  for (let chain: u32 = 0, filled: u32 = 0; filled < size; chain = load<u32>(chains + 16 * chain, 4) ^ CHAIN_START) {
    const start = chainText + chain * MOST_SYMBOLS;
    const length = load<u32>(chains + 16 * chain, 8) - (start as u32);
    memory.copy(text + filled, start, length);
    filled += length;
  }
}

/** Writes the next part of the block to `output` and returns its length; 0 once the block is done. */
export function emit(): u32 {
  let length: u32 = 0;
  let at = emitted;
  let same = run;
  let before = previous;
  while (at < size && length < OUTPUT_BYTES) {
    const byte = load<u8>(text + at++) as i32;
    // After four equal bytes comes the number of further ones.
    if (same === 4) {
      for (let copied = 0; copied < byte; copied += 16) v128.store(output + length + copied, i8x16.splat(before as i8));
      length += byte;
      same = 0;
    } else {
      store<u8>(output + length++, byte);
      same = select<u32>(same + 1, 1, byte === before);
      before = byte;
    }
  }
  emitted = at;
  run = same;
  previous = before;
  addToChecksum(length);
  return length;
}

function addToChecksum(length: u32): void {
  let crc = checksum;
  let at: u32 = 0;
  for (; at + 4 <= length; at += 4) {
    crc ^= bswap<u32>(load<u32>(output + at));
    crc =
      load<u32>(crcTable + 4 * (crc >> 24), 3072) ^
      load<u32>(crcTable + 4 * ((crc >> 16) & 255), 2048) ^
      load<u32>(crcTable + 4 * ((crc >> 8) & 255), 1024) ^
      load<u32>(crcTable + 4 * (crc & 255));
  }
  for (; at < length; at++) crc = (crc << 8) ^ load<u32>(crcTable + 4 * ((crc >> 24) ^ load<u8>(output + at)));
  checksum = crc;
}
