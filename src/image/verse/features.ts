import { type Column, LOOKS } from "../layout/analysis.ts";
import { clamp } from "../layout/series.ts";

export const SHAPE_FEATURES = 32;
export const FEATURES = SHAPE_FEATURES + LOOKS;

/** So many lines above and below show where the column's margins are, and how large its type is. */
const NEARBY = 14;

/** Tells small distances apart finely and large ones coarsely. */
function squash(value: number): number {
  return (2 * value) / (1 + Math.abs(value));
}

function ratio(value: number, usual: number): number {
  return clamp(2 * Math.log((value + 0.01) / (usual + 0.01)), -3, 3);
}

/** For each line, the value that this share of those nearby lie below. It is worked out for every fourth line. */
function nearby(values: Float32Array, share: number): Float32Array {
  const result = new Float32Array(values.length);
  for (let at = 0; at < values.length; at += 4) {
    const sorted = values.slice(Math.max(0, at + 2 - NEARBY), at + 2 + NEARBY).sort();
    result.fill(sorted[Math.round(share * (sorted.length - 1))], at, at + 4);
  }
  return result;
}

/** `FEATURES` numbers for each line, none in pixels: its shape among its neighbours, then its looks. */
export function featuresOf({ width, y, size, start, end, looks }: Column): Float32Array {
  const count = y.length;
  const drops = y.map((middle, at) => (at > 0 ? middle - y[at - 1] : (y[1] ?? middle + 2 * size[0]) - middle));
  const [pitches, sizes] = [nearby(drops, 0.4), nearby(size, 0.5)];
  const [lefts, rights] = [nearby(start, 0.1), nearby(end, 0.88)];
  const features = new Float32Array(count * FEATURES);
  for (let at = 0; at < count; at++) {
    const em = Math.max(sizes[at] + 0.5 * Math.min(pitches[at], 4 * sizes[at]), width / 200);
    const [above, twoAbove, below] = [Math.max(0, at - 1), Math.max(0, at - 2), Math.min(count - 1, at + 1)];
    const [from, to] = [start[at], end[at]];
    const length = to - from;
    const apart = (one: number, other: number): number => squash(Math.abs(one - other) / (0.5 * em));
    let [sameStarts, sameEnds] = [0, 0];
    for (let other = Math.max(0, at - 4); other <= at + 4 && other < count; other++) {
      if (other === at) continue;
      sameStarts += Math.max(0, 1 - Math.abs(start[other] - from) / (0.45 * em));
      sameEnds += Math.max(0, 1 - Math.abs(end[other] - to) / (0.45 * em));
    }
    const shape = [
      1,
      (4 * from) / width,
      (4 * (width - to)) / width,
      squash(from / (2 * em)),
      squash((width - to) / (2 * em)),
      squash((from - lefts[at]) / em),
      squash((rights[at] - to) / em),
      apart(from + to, width) - 1,
      apart((from + to) / 2, (lefts[at] + rights[at]) / 2) - 1,
      ratio(length, 13 * em) / 1.5,
      ratio(width, 18 * em),
      squash((from - start[above]) / em),
      apart(from, start[above]) - 1,
      apart(from, start[below]) - 1,
      apart(from, start[twoAbove]) - 1,
      squash((to - end[above]) / (2 * em)),
      apart(to, end[above]) - 1,
      apart(to, end[below]) - 1,
      apart(to, end[twoAbove]) - 1,
      apart((from + to) / 2, (start[above] + end[above]) / 2) - 1,
      apart((from + to) / 2, (start[below] + end[below]) / 2) - 1,
      Math.abs(ratio(length, end[above] - start[above])),
      Math.abs(ratio(length, end[twoAbove] - start[twoAbove])),
      sameStarts / 3 - 1,
      sameEnds / 3 - 1,
      ratio(drops[at], pitches[at]),
      ratio(drops[below], pitches[at]),
      squash(4 * Math.abs(ratio(drops[at], drops[below]))),
      ratio(size[at], sizes[at]),
      squash(2 * Math.abs(ratio(size[at], size[above]))),
      ratio(size[at], 0.42 * pitches[at]),
      at === 0 || at === count - 1 ? 1 : 0,
    ];
    features.set(shape, at * FEATURES);
    for (let look = 0; look < LOOKS; look++) {
      features[at * FEATURES + SHAPE_FEATURES + look] = looks[at * LOOKS + look] / 85 - 1;
    }
  }
  return features;
}
