import { floatsAt, type Plane, passes, reserve } from "./plane.ts";
import { quantile, smoothed } from "./series.ts";

/** A page cut into level bands a few lines high, and each band into places a thin letter wide. */
export interface Bands {
  /** In pixels. */
  height: number;
  placeWidth: number;
  /** That a place is a gutter: near 1 between two blocks of print, near 0 on blank paper, and negative within print. */
  evidence: Float32Array[];
  /** Near 1 within print. */
  print: Float32Array[];
}

const LINES_PER_BAND = 4;

/** Print changes from row to row. White gutters, upright rules and film borders do not, so all are found alike. */
export function bandsOf(ink: Plane, lineHeight: number): Bands {
  const height = Math.round(LINES_PER_BAND * lineHeight);
  const placeWidth = Math.max(1, Math.round(lineHeight / 8));
  const step = Math.max(2, Math.round(0.4 * lineHeight));
  const tops = Array.from({ length: Math.ceil(ink.height / height) }, (_, band) => band * height);
  const row = reserve(4 * ink.stride);
  const meanDown = (top: number, apart: number): Float32Array => {
    passes().meanDown(ink.address, ink.stride, ink.height, top, top + height, apart, row);
    return floatsAt(row, ink.width);
  };
  const print = tops.map((top) => pooled(meanDown(top, step), placeWidth, lineHeight >= 7));
  const reach = Math.round((0.8 * lineHeight) / placeWidth);
  const broad = print.map((band) => smoothed(band, reach));
  const samples: number[] = [];
  for (const band of broad) for (let x = 0; x < band.length; x += 4 * reach) if (band[x] > 0.03) samples.push(band[x]);
  const unit = 1 / (quantile(samples, 0.6) || 1);
  const evidence = tops.map((top, band) => {
    const darkness = pooled(meanDown(top, 0), placeWidth, false);
    return evidenceOf(print[band], broad[band], darkness, reach, unit);
  });
  return { height, placeWidth, evidence, print };
}

/** The mean of each place's pixels, and if it `overlaps`, of one more on either side. */
function pooled(pixels: Float32Array, placeWidth: number, overlaps: boolean): Float32Array {
  const places = new Float32Array(Math.floor(pixels.length / placeWidth));
  const extra = overlaps ? 1 : 0;
  const unit = 1 / (placeWidth + 2 * extra);
  for (let place = 1; place < places.length - 1; place++) {
    let sum = 0;
    for (let x = place * placeWidth - extra, end = x + placeWidth + 2 * extra; x < end; x++) sum += pixels[x];
    places[place] = sum * unit;
  }
  return places;
}

/** Also brings `fine` to the unit of the page's usual print. */
function evidenceOf(
  fine: Float32Array,
  broad: Float32Array,
  darkness: Float32Array,
  reach: number,
  unit: number,
): Float32Array {
  const { length } = fine;
  const evidence = new Float32Array(length);
  const aside = Math.round(1.25 * reach);
  const near = Math.max(2, reach >> 1);
  for (let x = 0; x < length; x++) {
    const left = x >= aside ? broad[x - aside] * unit : 0;
    const right = x + aside < length ? broad[x + aside] * unit : 0;
    const more = (left + right + Math.abs(left - right)) / 2;
    const sides = 0.4 * more + 0.6 * (left + right - more);
    const flanks = x >= near && x + near < length ? Math.max(darkness[x - near], darkness[x + near]) : 1;
    const rule = darkness[x] - 0.7 * flanks - fine[x];
    fine[x] *= unit;
    const white = (sides - 1.7 * fine[x]) / Math.max(more, 0.6);
    evidence[x] = white + (rule > 0 ? Math.min(0.7, 2.5 * rule) : 0) - 0.04;
  }
  return evidence;
}
