import { type Bands, COST_OF_DRIFT } from "./bands.ts";

/** A stretch of a path down the page that print does not cross. */
export interface Gutter {
  firstBand: number;
  /** Its place in each band. */
  xs: number[];
  strength: number;
}

const LEAST_STRENGTH = 1.6;
/** Evidence below this means that print runs across. */
const CROSSED = -0.25;
/** In places: paths closer than this are the same path. */
const SAME_PATH = 6;

interface Seed {
  band: number;
  x: number;
  strength: number;
}

/** The places that look more like a gutter than their neighbours do and lie on a strong path, strongest first. */
function seedsOf({ evidence, fromAbove, fromBelow }: Bands): Seed[] {
  const seeds: Seed[] = [];
  for (let band = 0; band < evidence.length; band++) {
    const here = evidence[band];
    for (let x = 1; x < here.length - 1; x++) {
      if (here[x] < 0.2 || here[x] <= here[x - 1] || here[x] < here[x + 1]) continue;
      const strength = fromAbove[band][x] + fromBelow[band][x] - here[x];
      if (strength > LEAST_STRENGTH) seeds.push({ band, x, strength });
    }
  }
  return seeds.sort((one, other) => other.strength - one.strength);
}

/** Every white channel or rule of some length, strongest first: gutters, but also those of tables and poems. */
export function traceChannels(bands: Bands): Gutter[] {
  const { evidence, fromAbove, fromBelow } = bands;
  const places = evidence[0].length;
  const taken = new Uint8Array(evidence.length * places);
  const follow = (sums: Float32Array[], start: number, from: number, direction: number): number[] => {
    const xs: number[] = [];
    for (let band = start + direction, x = from; sums[band]; band += direction) {
      const drift = sums[band][x - 1] > sums[band][x + 1] ? x - 1 : x + 1;
      if (sums[band][drift] - COST_OF_DRIFT > sums[band][x]) x = drift;
      if (sums[band][x] <= 0 || taken[band * places + x]) break;
      xs.push(x);
    }
    return xs;
  };
  const channels: Gutter[] = [];
  for (const { band, x } of seedsOf(bands)) {
    if (taken[band * places + x]) continue;
    const above = follow(fromAbove, band, x, -1).reverse();
    const xs = [...above, x, ...follow(fromBelow, band, x, 1)];
    const firstBand = band - above.length;
    for (let index = 0; index < xs.length; index++) {
      const row = (firstBand + index) * places;
      taken.fill(1, row + Math.max(0, xs[index] - SAME_PATH), row + Math.min(places, xs[index] + SAME_PATH));
    }
    channels.push(...partWhereCrossed(xs, firstBand, evidence));
  }
  return channels.filter(({ strength }) => strength >= LEAST_STRENGTH).sort((a, b) => b.strength - a.strength);
}

/** A path may jump a headline and go on in another layout, so each part stands mostly on its own evidence. */
function partWhereCrossed(xs: number[], firstBand: number, evidence: Float32Array[]): Gutter[] {
  const parts: Gutter[] = [];
  let isOpen = false;
  let total = 0;
  xs.forEach((x, index) => {
    const own = evidence[firstBand + index][x];
    if (own >= CROSSED) {
      if (!isOpen) parts.push({ firstBand: firstBand + index, xs: [], strength: 0 });
      parts[parts.length - 1].xs.push(x);
      parts[parts.length - 1].strength += own;
    }
    isOpen = own >= CROSSED;
    total += own;
  });
  return parts.map((part) => ({ ...part, strength: part.strength + Math.min(2 * part.strength, 0.2 * total) }));
}

/** For each band, the channels that no stronger one comes within `apart` places of. */
export function guttersByBand(
  channels: Gutter[],
  { print }: Bands,
  apart: number,
): { x: number; strength: number }[][] {
  const rows = print.map((): { x: number; strength: number }[] => []);
  const isFree = (band: number, x: number): boolean => rows[band]?.every((other) => Math.abs(other.x - x) >= apart);
  const has = (band: number, x: number): boolean => rows[band]?.some((other) => Math.abs(other.x - x) < SAME_PATH);
  const ends: { band: number; x: number; strength: number; direction: number }[] = [];
  // Where the evidence runs out, a gutter still goes straight on until print crosses it.
  const extend = (end: (typeof ends)[number], mostPrint: number, mostBands: number = rows.length): void => {
    const { x, strength, direction } = end;
    for (let added = 0; added < mostBands; end.band += direction) {
      const band = end.band + direction;
      if (has(band, x)) continue;
      if (!isFree(band, x) || print[band][x] >= mostPrint) return;
      rows[band].push({ x, strength });
      added++;
    }
  };
  for (const { firstBand, xs, strength } of channels) {
    const free = [...xs.keys()].filter((index) => isFree(firstBand + index, xs[index]));
    if (free.length < 2 || (strength * free.length) / xs.length < LEAST_STRENGTH) continue;
    for (const index of free) rows[firstBand + index].push({ x: xs[index], strength });
    for (const [index, direction] of [
      [free[0], -1],
      [free[free.length - 1], 1],
    ]) {
      ends.push({ band: firstBand + index, x: xs[index], strength, direction });
      extend(ends[ends.length - 1], 0.08);
    }
  }
  for (const end of ends) extend(end, 0.45);
  // The band where a headline crosses it may hold the first lines of the columns too.
  for (const end of ends) extend(end, 0.8, 1);
  // A blot or a fold may hide a gutter for a band or two.
  rows.forEach((row, band) => {
    for (const gutter of rows[band - 1] ?? []) {
      if (isFree(band, gutter.x) && (has(band + 1, gutter.x) || has(band + 2, gutter.x))) row.push(gutter);
    }
  });
  return rows;
}
