import type { Strip } from "./columns.ts";
import { type Course, type Plane, warp, withScratch } from "./plane.ts";
import { keepEdges, matchByShift, profileOf, slabsOf, slopeFrom } from "./rhythm.ts";
import { between, smoothed } from "./series.ts";

/** The rows of one line: it lies between `top` and `bottom`, and its small letters between the two edges of its core. */
export interface LineRows {
  top: number;
  coreTop: number;
  coreBottom: number;
  bottom: number;
}

/** In line heights: how far down a column the slope of its lines is taken as constant. */
const STRETCH = 6;

/** Cuts a strip out with its lines level, even where the page curls. */
export function levelStrip(page: Plane, strip: Strip, lineHeight: number): Plane {
  const { width, height } = strip;
  const course = (slope: (y: number) => number): Course => ({
    left: strip.left,
    top: (y) => strip.top + y - (slope(y) * width) / 2,
    slope,
  });
  const rows = Math.round(STRETCH * lineHeight);
  const slopes = withScratch(() => {
    const edges = keepEdges(
      slabsOf(
        warp(
          page,
          width,
          height,
          course(() => 0),
        ),
      ),
    );
    const apart = lineHeight > 18 ? 3 : 2;
    const reach = Math.max(2, Math.round(0.3 * lineHeight));
    const matches = Array.from({ length: Math.ceil(height / rows) }, (_, at) =>
      matchByShift(edges, apart, reach, at * rows, (at + 1) * rows),
    );
    return matches.map((own, at) => {
      const nearby = matches.slice(Math.max(0, at - 2), at + 3);
      return slopeFrom(
        own.map((match, shift) => nearby.reduce((sum, other) => sum + other[shift], match)),
        apart,
      );
    });
  });
  return warp(
    page,
    width,
    height,
    course((y) => between(slopes, y / rows - 0.5)),
  );
}

/** The lines of a level strip: the hills in its profile of ink. */
export function findLines(strip: Plane, lineHeight: number): LineRows[] {
  const sharp = rowProfile(strip, lineHeight);
  const reach = Math.round(lineHeight / 9);
  const soft = lineHeight < 7 ? sharp : smoothed(smoothed(sharp, reach), lineHeight < 10 ? 0 : reach);
  const lines: LineRows[] = [];
  let [valley, peak, next] = [0, 0, 0];
  for (let y = 1; y <= soft.length; y++) {
    const isEnd = y === soft.length;
    const height = isEnd ? 0 : soft[y];
    // A dip parts two lines when it is deep for the lower of the hills beside it.
    const dip = Math.min(soft[peak], height) - soft[next];
    const share = y - peak > 0.75 * lineHeight ? 0.14 : 0.35;
    if (isEnd || (next > peak && dip > 0.006 && dip > share * Math.min(soft[peak], height))) {
      if (soft[peak] > 0.012) lines.push(rowsOf(sharp, soft, valley, peak, next));
      valley = next;
      peak = y;
      next = y;
    } else if (height >= soft[peak]) {
      if (soft[next] < soft[valley]) valley = next;
      peak = y;
      next = y;
    } else if (height < soft[next]) next = y;
  }
  return lines.filter(({ coreTop, coreBottom }) => coreBottom > coreTop);
}

/** The mean ink of each row, less what upright rules and stains add to every row nearby. */
function rowProfile(strip: Plane, lineHeight: number): Float32Array {
  const slabs = slabsOf(strip);
  const { height } = strip;
  const sums = new Float32Array(height);
  for (let slab = 0; slab < slabs.count; slab++) {
    const profile = profileOf(slabs, slab);
    for (let y = 0; y < height; y++) sums[y] += profile[y];
  }
  const reach = Math.round(1.5 * lineHeight);
  const floors = new Float32Array(Math.ceil(height / reach)).fill(Number.POSITIVE_INFINITY);
  for (let y = 0; y < height; y++) floors[(y / reach) | 0] = Math.min(floors[(y / reach) | 0], sums[y]);
  const lowest = floors.map((floor, at) => Math.min(floor, floors[at - 1] ?? floor, floors[at + 1] ?? floor));
  return sums.map((sum, y) => (sum - lowest[(y / reach) | 0]) / (255 * strip.width));
}

function rowsOf(sharp: Float32Array, soft: Float32Array, top: number, peak: number, bottom: number): LineRows {
  const half = 0.55 * soft[peak] + 0.45 * Math.min(soft[top], soft[bottom]);
  const edge = (limit: number, step: number): number => {
    let y = peak;
    while (y !== limit && soft[y + step] > half) y += step;
    while (y !== peak && sharp[y] <= half) y -= step;
    while (y !== limit && sharp[y + step] > half) y += step;
    const isSlope = y !== limit && sharp[y] > half;
    return y + 0.5 + step * (isSlope ? (sharp[y] - half) / (sharp[y] - sharp[y + step]) : 0.5);
  };
  return { top, coreTop: edge(top, -1), coreBottom: edge(bottom, 1), bottom };
}
