// A thumbprint recognises a page in another scan of it. Projects and label files store thumbprints, so the method must
// not change.

import type { Box } from "../formats/format.ts";
import type { Raster } from "./decode/raster.ts";

const SIDE = 320;
const CELLS = 32;
/** So much of the ink on each side is left outside the printed area, which specks would otherwise decide. */
const STRAY_INK = 0.02;

export interface Thumbprint {
  /** For each cell of a grid on the scan, whether it is darker than those above and below it, in base64. */
  whole: string;
  /** The same on the printed area alone, for a scan with other margins. */
  printed: string;
  /** The printed area, in thousandths of the scan. */
  area: Box;
}

export async function thumbprintOf(scan: Raster): Promise<Thumbprint> {
  const scale = Math.min(1, SIDE / Math.min(scan.width, scan.height));
  const grey = await (await scan.pixels(scale, scale))
    .open()
    .resize(SIDE, SIDE, { fit: "fill" })
    .flatten({ background: "white" })
    .toColourspace("b-w")
    .raw()
    .toBuffer();
  const area = printedArea(grey);
  const [x, y, w, h] = [area.x, area.y, area.w, area.h].map((length) => Math.round((1000 * length) / SIDE));
  return {
    whole: gridBits(grey, { x: 0, y: 0, w: SIDE, h: SIDE }),
    printed: gridBits(grey, area),
    area: { x, y, w, h },
  };
}

/** Print shows as change from pixel to pixel, which neither a white margin nor a scanner's black border has. */
function printedArea(grey: Uint8Array): Box {
  const columns = new Float64Array(SIDE);
  const rows = new Float64Array(SIDE);
  for (let y = 1; y < SIDE; y++) {
    for (let x = 1; x < SIDE; x++) {
      const at = y * SIDE + x;
      const change = Math.abs(grey[at] - grey[at - 1] - grey[at - SIDE] + grey[at - SIDE - 1]);
      columns[x] += change;
      rows[y] += change;
    }
  }
  const [[x, w], [y, h]] = [columns, rows].map(innerSpan);
  return { x, y, w, h };
}

function innerSpan(ink: Float64Array): [start: number, length: number] {
  const stray = STRAY_INK * ink.reduce((sum, value) => sum + value, 0);
  const [start, end] = [ink, ink.toReversed()].map((series) => {
    let at = 0;
    for (let sum = series[0]; sum < stray; sum += series[at]) at++;
    return at;
  });
  return SIDE - start - end >= CELLS ? [start, SIDE - start - end] : [0, SIDE];
}

/** Cells are compared within their column, because all pages of one newspaper have the same columns. */
function gridBits(grey: Uint8Array, { x, y, w, h }: Box): string {
  const sums = new Float64Array(CELLS * CELLS);
  const counts = new Float64Array(CELLS * CELLS);
  for (let down = 0; down < h; down++) {
    for (let across = 0; across < w; across++) {
      const cell = Math.floor((down * CELLS) / h) * CELLS + Math.floor((across * CELLS) / w);
      sums[cell] += grey[(y + down) * SIDE + x + across];
      counts[cell]++;
    }
  }
  const means = sums.map((sum, cell) => sum / counts[cell]);
  const bits = Buffer.alloc(means.length / 4);
  for (let cell = 2 * CELLS; cell < means.length - 2 * CELLS; cell++) {
    const difference = means[cell] - (means[cell - 2 * CELLS] + means[cell + 2 * CELLS]) / 2;
    // Bare paper has neither bit, so that two nearly blank pages do not agree by their emptiness.
    if (Math.abs(difference) > 1.5) bits[cell >> 2] |= (difference < 0 ? 1 : 2) << (2 * (cell & 3));
  }
  return bits.toString("base64url");
}

/** From 1 for the same grid, through about 0 for unrelated pages. */
export function gridSimilarity(one: string, other: string): number {
  if (one === other) return 1;
  const [first, second] = [one, other].map((bits) => Buffer.from(bits, "base64url"));
  const sign = (bits: Buffer, cell: number): number => [0, -1, 1, 0][(bits[cell >> 2] >> (2 * (cell & 3))) & 3];
  let agreement = 0;
  let firstCells = 0;
  let secondCells = 0;
  for (let cell = 0; cell < CELLS * CELLS; cell++) {
    agreement += sign(first, cell) * sign(second, cell);
    firstCells += Math.abs(sign(first, cell));
    secondCells += Math.abs(sign(second, cell));
  }
  return agreement / (Math.sqrt(firstCells * secondCells) || 1);
}
