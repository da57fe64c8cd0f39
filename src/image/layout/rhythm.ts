import { type Plane, passes, reserve } from "./plane.ts";
import { peakOf } from "./series.ts";

const SLAB = 32;
const LEAST_LINE_HEIGHT = 4;

/** The ink in each row of a plane's upright slabs. Lines of print make it rise and fall. */
export interface Slabs {
  address: number;
  count: number;
  height: number;
}

export function slabsOf({ address, stride, height }: Plane): Slabs {
  const count = stride / SLAB;
  const slabs = { address: reserve(count * height * 4), count, height };
  passes().slabProfiles(address, stride, height, slabs.address);
  return slabs;
}

/** The slabs' profiles with only their rises and falls. */
export function edgesOf(plane: Plane): Slabs {
  const slabs = slabsOf(plane);
  passes().keepEdges(slabs.address, slabs.count * slabs.height);
  return slabs;
}

/** Those slabs that lie mostly between two places across the plane. */
export function slabsBetween({ address, count, height }: Slabs, left: number, right: number): Slabs {
  const first = Math.max(0, Math.round(left / SLAB));
  return { address: address + first * height * 4, count: Math.min(count, Math.round(right / SLAB)) - first, height };
}

/** How well the rows from `top` to `bottom` match those of the slab `apart` to the right, at each shift up to `reach`. */
export function matchByShift(edges: Slabs, apart: number, reach: number, top: number, bottom: number): Float32Array {
  const { address, count, height } = edges;
  const { dot } = passes();
  const from = Math.max(top, reach);
  const rows = Math.min(bottom, height - reach) - from;
  const matches = new Float32Array(2 * reach + 1);
  for (let slab = 0; slab + apart < count && rows > 0; slab++) {
    const one = address + (slab * height + from) * 4;
    for (let shift = -reach; shift <= reach; shift++) {
      matches[shift + reach] += dot(one, one + (apart * height + shift) * 4, rows);
    }
  }
  return matches;
}

/** The fall of the lines for each pixel to the right, given their matches at each shift. */
export function slopeFrom(matches: Float32Array, apart: number): number {
  const reach = (matches.length - 1) / 2;
  return matches.some((match) => match > 0) ? (peakOf(matches) - reach) / (apart * SLAB) : 0;
}

/** The usual distance from one line of print to the next, if it lies within the limits: the period of the edges. */
export function lineHeightOf(
  edges: Slabs,
  least: number,
  most: number,
  top: number = 0,
  rows: number = edges.height,
): number | undefined {
  const { address, count, height } = edges;
  const longest = Math.min(Math.ceil(most), rows >> 1);
  const step = Math.ceil(count / 16);
  const sharp = new Float32Array(longest + 2);
  for (let slab = step >> 1; slab < count; slab += step) {
    const from = address + (slab * height + top) * 4;
    for (let lag = 0; lag <= longest; lag++) sharp[lag] += passes().dot(from, from + lag * 4, rows - lag);
  }
  // Summing around each lag gives a period that is not a whole number, or that varies, its full due.
  const likeness = sharp.map((like, lag) => like + 0.5 * ((sharp[lag - 1] ?? like) + (sharp[lag + 1] ?? 0)));
  const peaks = [...likeness.keys()].filter(
    (lag) =>
      lag >= Math.max(least, LEAST_LINE_HEIGHT) && likeness[lag] > Math.max(0, likeness[lag - 1], likeness[lag + 1]),
  );
  // Every multiple of the period is a peak too, and may be the higher where two sizes of type share it.
  const strongest = Math.max(...peaks.map((lag) => likeness[lag]));
  const lag = peaks.find((peak) => {
    const share = likeness[peak] / strongest;
    // The tops of tall and small letters also make a peak, but one with no white halfway.
    const whiteness = 1 - inkLikeness(sharp, peak) / inkLikeness(sharp, peak / 2);
    return share === 1 || (share > 0.4 && share + whiteness > 0.45);
  });
  return lag && lag - 1 + peakOf(likeness.subarray(lag - 1, lag + 2));
}

/** How like itself the ink is at a lag, but for a constant. Summing twice undoes the taking of edges. */
function inkLikeness(edgeLikeness: Float32Array, lag: number): number {
  let sum = (lag * edgeLikeness[0]) / 2;
  for (let at = 1; at < lag; at++) sum += (lag - at) * edgeLikeness[at];
  return -sum;
}
