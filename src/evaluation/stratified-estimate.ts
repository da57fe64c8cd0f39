import jStat from "jstat";
import { sum } from "../learners/metrics.ts";
import { leastFor } from "./stopping-test.ts";

/** One slice of a ranking, of which `drawn` were picked at random and read. */
export interface Band {
  size: number;
  drawn: number;
  hits: number;
}

export interface Estimate {
  estimate: number;
  low: number;
  high: number;
}

const TAIL = 0.025;
/**
 * A sample with no hit does not show that there is none, so the upper limit allows for this much of a further hit,
 * of average weight. A whole hit would be the cautious exact interval, and half a hit Jeffreys' loose one.
 */
const UNSEEN_HIT = 0.8;
const DRAWS_PER_BAND = 25;
const MOST_BANDS = 8;
const LEAST_DRAWS = 4;

/** How many wanted items the bands hold outside the sample, with a 95% interval (a gamma interval for weighted counts). */
export function estimateUndrawn(bands: readonly Band[]): Estimate {
  let estimate = 0;
  let variance = 0;
  let allDrawn = 0;
  let undrawn = 0;
  for (const { size, drawn, hits } of bands) {
    const weight = (size - drawn) / drawn;
    estimate += hits * weight;
    variance += hits * weight * (weight + 1) * (1 - hits / (drawn + 2));
    allDrawn += drawn;
    undrawn += size - drawn;
  }
  const average = undrawn / allDrawn;
  const quantile = (probability: number, mean: number, spread: number): number =>
    mean > 0 ? jStat.gamma.inv(probability, mean ** 2 / spread, spread / mean) : 0;
  const high = quantile(1 - TAIL, estimate + UNSEEN_HIT * average, variance + UNSEEN_HIT * average * (average + 1));
  return { estimate, low: Math.floor(quantile(TAIL, estimate, variance)), high: Math.min(undrawn, Math.round(high)) };
}

/** The sizes of the bands into which to cut a ranking: a head about as long as the finds so far, then ever longer. */
export function bandSizes(unread: number, found: number, draws: number): number[] {
  const head = Math.max(10, Math.ceil(found / 2));
  const count = Math.min(
    MOST_BANDS,
    Math.ceil(draws / DRAWS_PER_BAND),
    Math.floor(Math.log(unread / head) / Math.log(3)) + 1,
  );
  if (count <= 1) return [unread];
  const ends = Array.from({ length: count }, (_, band) => Math.round(head * (unread / head) ** (band / (count - 1))));
  return ends.map((end, band) => end - (ends[band - 1] ?? 0));
}

/**
 * Shares `draws` among the bands by Neyman's rule, on the guess that as many are left as were found and that they thin
 * out down the ranking. A wrong guess widens the interval but does not bias it. No band gets fewer than it `has`.
 */
export function allocate(
  sizes: readonly number[],
  found: number,
  draws: number,
  has: readonly number[] = [],
): number[] {
  const unread = sum(sizes);
  const reach = Math.max(10, found);
  const shareBefore = (rank: number): number => rank / (rank + reach);
  let start = 0;
  const priorities = sizes.map((size) => {
    const rate = Math.min(0.5, (found * (shareBefore(start + size) - shareBefore(start))) / size);
    start += size;
    // Below the rate that the sample can tell from none, a band needs its draws however empty it is.
    return size * Math.sqrt(rate * (1 - rate) + 3 / draws);
  });
  const counts = sizes.map((size, band) => Math.max(has[band] ?? 0, Math.min(size, LEAST_DRAWS)));
  const gain = (band: number): number => (counts[band] < sizes[band] ? priorities[band] / (counts[band] + 0.5) : 0);
  for (let given = sum(counts); given < Math.min(draws, unread); given++) {
    counts[sizes.reduce((best, _, band) => (gain(band) > gain(best) ? band : best), 0)]++;
  }
  return counts;
}

/** How many further draws would halve the interval, if they hit as often as those so far. */
export function drawsToHalve(bands: readonly Band[], found: number): number {
  const width = (planned: readonly Band[]): number => {
    const { low, high } = estimateUndrawn(planned);
    return high - low;
  };
  const sizes = bands.map(({ size }) => size);
  const has = bands.map(({ drawn }) => drawn);
  const unread = sum(sizes);
  const read = sum(has);
  if (width(bands) === 0) return 0;
  for (let draws = Math.ceil(read * 1.1); draws < unread; draws = Math.ceil(draws * 1.1)) {
    const counts = allocate(sizes, found, draws, has);
    const planned = bands.map(({ size, drawn, hits }, band) => ({
      size,
      drawn: counts[band],
      hits: (hits * counts[band]) / drawn,
    }));
    if (width(planned) <= width(bands) / 2) return draws - read;
  }
  return unread - read;
}

/** The size of the smallest sample that, if it has no hit, shows that at most `left` are left. */
export function drawsToShow(unread: number, left: number): number {
  const shows = (draws: number): boolean => estimateUndrawn([{ size: unread, drawn: draws, hits: 0 }]).high <= left;
  return leastFor(unread, (draws) => draws >= LEAST_DRAWS && shows(draws));
}

/** A tenth of a small collection, and no more than a few weeks' reading of a large one. */
export function defaultDraws(unread: number): number {
  return Math.min(unread, Math.max(60, Math.min(400, Math.round(unread / 10))));
}
