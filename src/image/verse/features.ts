import { type Column, LOOKS } from "../layout/analysis.ts";
import { clamp } from "../layout/series.ts";

export const SHAPE_FEATURES = 32;
export const FEATURES = SHAPE_FEATURES + LOOKS;

/** So many lines above and below show where the column's margins are, and how large its type is. */
const NEARBY = 14;
const sorted = new Float32Array(2 * NEARBY);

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
  for (let at = 0, first = 0, next = 0, count = 0; at < values.length; at += 4) {
    for (; first < at + 2 - NEARBY; first++) {
      let place = 0;
      while (place < count - 1 && sorted[place] !== values[first]) place++;
      for (count--; place < count; place++) sorted[place] = sorted[place + 1];
    }
    for (; next < Math.min(values.length, at + 2 + NEARBY); next++) {
      let place = count++;
      for (; place > 0 && sorted[place - 1] > values[next]; place--) sorted[place] = sorted[place - 1];
      sorted[place] = values[next];
    }
    result.fill(sorted[Math.round(share * (count - 1))], at, at + 4);
  }
  return result;
}

/** From -1 for two places that are in line to 1 for two far apart. */
function apart(one: number, other: number, em: number): number {
  return squash(Math.abs(one - other) / (0.5 * em)) - 1;
}

/** `FEATURES` numbers for each line, none in pixels: its shape among its neighbours, then its looks. */
export function featuresOf({ width, y, size, start, end, looks }: Column): Float32Array {
  const count = y.length;
  const drops = y.map((middle, at) => (at > 0 ? middle - y[at - 1] : (y[1] ?? middle + 2 * size[0]) - middle));
  const pitches = nearby(drops, 0.4);
  const sizes = nearby(size, 0.5);
  const lefts = nearby(start, 0.1);
  const rights = nearby(end, 0.88);
  const features = new Float32Array(count * FEATURES);
  for (let at = 0; at < count; at++) {
    const em = Math.max(sizes[at] + 0.5 * Math.min(pitches[at], 4 * sizes[at]), width / 200);
    const above = Math.max(0, at - 1);
    const twoAbove = Math.max(0, at - 2);
    const below = Math.min(count - 1, at + 1);
    const from = start[at];
    const to = end[at];
    const length = to - from;
    let sameStarts = 0;
    let sameEnds = 0;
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
      apart(from + to, width, em),
      apart((from + to) / 2, (lefts[at] + rights[at]) / 2, em),
      ratio(length, 13 * em) / 1.5,
      ratio(width, 18 * em),
      squash((from - start[above]) / em),
      apart(from, start[above], em),
      apart(from, start[below], em),
      apart(from, start[twoAbove], em),
      squash((to - end[above]) / (2 * em)),
      apart(to, end[above], em),
      apart(to, end[below], em),
      apart(to, end[twoAbove], em),
      apart((from + to) / 2, (start[above] + end[above]) / 2, em),
      apart((from + to) / 2, (start[below] + end[below]) / 2, em),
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
    for (let next = 0; next < SHAPE_FEATURES; next++) features[at * FEATURES + next] = shape[next];
    for (let look = 0; look < LOOKS; look++) {
      features[at * FEATURES + SHAPE_FEATURES + look] = looks[at * LOOKS + look] / 85 - 1;
    }
  }
  return features;
}
