import { type Plane, passes, reserve } from "./plane.ts";
import { peakOf } from "./series.ts";

const SLAB = 32;
const LEAST_LINE_HEIGHT = 4;
const GREATEST_LINE_HEIGHT = 128;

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

/** The usual distance from one line of print to the next, in pixels: the period of the slabs' profiles. */
export function lineHeightOf({ address, count, height }: Slabs, least: number): number {
  const longest = Math.min(GREATEST_LINE_HEIGHT, height >> 1);
  const step = Math.ceil(count / 16);
  const sharp = new Float32Array(longest + 1);
  for (let slab = step >> 1; slab < count; slab += step) {
    const edges = address + slab * height * 4;
    for (let lag = 0; lag <= longest; lag++) sharp[lag] += passes().dot(edges, edges + lag * 4, height - lag);
  }
  // Summing around each lag gives a period that is not a whole number, or that varies, its full due.
  const likeness = sharp.map((like, lag) =>
    lag < Math.max(least, LEAST_LINE_HEIGHT) ? 0 : like + 0.5 * (sharp[lag - 1] + (sharp[lag + 1] ?? 0)),
  );
  const strongest = Math.max(...likeness);
  const lag = likeness.findIndex((like, at) => like > 0.6 * strongest && like >= likeness[at + 1]);
  return lag > 0 ? lag - 1 + peakOf(likeness.subarray(lag - 1, lag + 2)) : 12;
}
