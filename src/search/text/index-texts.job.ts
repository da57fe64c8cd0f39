import { sourceTextOf } from "../../content/outline-text.ts";
import { stampOf, type TextOutline } from "../../content/source-text.ts";
import { type Digested, digestTexts, type TextPlace } from "../../content/text-batches.ts";
import { BLOCK_BYTES, foldWindow, searchKernel } from "./kernel.ts";

export interface IndexedText extends TextOutline {
  /** Where it starts in its segment, whose texts are taken end to end and cut into blocks. */
  offset: number;
  stamp: string;
  wordsOnly: number;
}

export interface Segment extends Digested<IndexedText> {
  bytes: number;
  /** The rows one after another, each with a bit for every block. */
  rows: Uint8Array;
}

export default async function indexTexts(batch: TextPlace[]): Promise<Segment> {
  const { bytes: memory, signatures, ROWS, sign } = searchKernel();
  const inKernel = memory.subarray(signatures.value, signatures.value + ROWS.value);
  /** The signatures of eight blocks each. */
  const columns: Uint8Array[] = [];
  let bytes = 0;
  const digested = await digestTexts(batch, (document, { location, wordsOnly }): IndexedText => {
    const { read, ...outline } = sourceTextOf(document, location);
    const stamp = stampOf(location);
    const length = outline.starts.at(-1) as number;
    const offset = bytes;
    for (let start = 0; start < length; ) {
      const block = Math.floor((offset + start) / BLOCK_BYTES);
      const end = Math.min(length, (block + 1) * BLOCK_BYTES - offset);
      columns[block >> 3] ??= new Uint8Array(ROWS.value);
      inKernel.set(columns[block >> 3]);
      sign(start - foldWindow(read, start, end), 1 << (block & 7));
      columns[block >> 3].set(inKernel);
      start = end;
    }
    bytes += length;
    return { ...outline, offset, stamp, wordsOnly };
  });
  return { ...digested, bytes, rows: asRows(columns, ROWS.value) };
}

function asRows(columns: readonly Uint8Array[], count: number): Uint8Array {
  const width = columns.length;
  const rows = new Uint8Array(count * width);
  // A few rows at a time stay in the processor's cache.
  for (let first = 0; first < count; first += 256) {
    const last = Math.min(count, first + 256);
    for (const [at, column] of columns.entries()) {
      for (let row = first; row < last; row++) rows[row * width + at] = column[row];
    }
  }
  return rows;
}
