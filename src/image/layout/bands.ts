import { floatsAt, type Plane, passes, reserve } from "./plane.ts";
import { quantile } from "./series.ts";

/** A page cut into level bands a few lines high, and those into places a thin letter wide. Valid until the next `reserve`. */
export interface Bands {
  /** In pixels. */
  height: number;
  placeWidth: number;
  /** That a place is a gutter: near 1 between two blocks of print, near 0 on blank paper, and negative within print. */
  evidence: Float32Array[];
  /** Near 1 within print. */
  print: Float32Array[];
  /** The most evidence that a path can gather on its way to each place. */
  fromAbove: Float32Array[];
  fromBelow: Float32Array[];
}

const LINES_PER_BAND = 4;
/** The evidence that a path gives up to move one place aside. */
export const COST_OF_DRIFT = 0.15;

/** Print changes from row to row. White gutters, upright rules and film borders do not, so all are found alike. */
export function bandsOf(ink: Plane, lineHeight: number): Bands {
  const height = Math.round(LINES_PER_BAND * lineHeight);
  const placeWidth = Math.max(1, Math.round(lineHeight / 8));
  const step = Math.max(2, Math.round(0.4 * lineHeight));
  const reach = Math.round((0.8 * lineHeight) / placeWidth);
  const bands = Math.ceil(ink.height / height);
  const places = Math.floor(ink.width / placeWidth);
  const room = 8 * reach + 32;
  const size = 4 * places + 2 * room;
  const pixels = reserve(4 * ink.stride);
  const [print, broad, dark, evidence, fromAbove, fromBelow] = Array.from({ length: 6 }, () => {
    const start = reserve((bands + 2) * size) + size + room;
    return Array.from({ length: bands }, (_, band) => start + band * size);
  });
  const rowsAt = (addresses: number[]): Float32Array[] => addresses.map((address) => floatsAt(address, places));
  const { meanDown, pool, broaden, weighGutters, gather } = passes();

  for (let band = 0; band < bands; band++) {
    meanDown(ink.address, ink.stride, ink.height, band * height, (band + 1) * height, step, pixels);
    pool(pixels, placeWidth, lineHeight >= 7 ? 1 : 0, print[band], places);
    broaden(print[band], reach, broad[band], places);
    meanDown(ink.address, ink.stride, ink.height, band * height, (band + 1) * height, 0, pixels);
    pool(pixels, placeWidth, 0, dark[band], places);
  }
  const unit = 1 / usualPrint(rowsAt(broad), 4 * reach);
  for (let band = 0; band < bands; band++) {
    weighGutters(print[band], broad[band], dark[band], reach, unit, evidence[band], places);
    gather(fromAbove[band] - size, evidence[band], COST_OF_DRIFT, fromAbove[band], places);
  }
  for (let band = bands - 1; band >= 0; band--) {
    gather(fromBelow[band] + size, evidence[band], COST_OF_DRIFT, fromBelow[band], places);
  }
  const above = rowsAt(fromAbove);
  const below = rowsAt(fromBelow);
  return { height, placeWidth, evidence: rowsAt(evidence), print: rowsAt(print), fromAbove: above, fromBelow: below };
}

function usualPrint(bands: Float32Array[], step: number): number {
  const samples: number[] = [];
  for (const band of bands) for (let x = 0; x < band.length; x += step) if (band[x] > 0.03) samples.push(band[x]);
  return quantile(samples, 0.6) || 1;
}
