import {
  allocate,
  type Band,
  bandSizes,
  defaultDraws,
  estimateUndrawn,
} from "../src/evaluation/stratified-estimate.ts";
import { draw, type Random, seededRandom } from "../src/learners/random.ts";

/** How far wanted books score above the rest, in standard deviations, and what share of them do not at all. */
export const RANKERS: Record<string, { lead: number; blindTo: number }> = {
  good: { lead: 3, blindTo: 0 },
  "good, but blind to a fifth": { lead: 3, blindTo: 0.2 },
  poor: { lead: 1, blindTo: 0 },
  useless: { lead: 0, blindTo: 0 },
};

const SIZES = [500, 2000, 10_000];

function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** A ranking that has been read down to where 20 to 90% of the wanted books are found. */
function partlyRead(ranker: string, prevalence: number, random: Random): { found: number; unread: boolean[] } {
  const { lead, blindTo } = RANKERS[ranker];
  const size = SIZES[Math.floor(random() * SIZES.length)];
  const total = Math.max(4, Math.round(size * prevalence));
  const ranking = Array.from({ length: size }, (_, at) => ({
    wanted: at < total,
    score: normal(random) + (at < total && random() >= blindTo ? lead : 0),
  }))
    .sort((one, other) => other.score - one.score)
    .map(({ wanted }) => wanted);
  const found = Math.ceil(total * (0.2 + 0.7 * random()) - 0.5);
  const places = ranking.flatMap((wanted, at) => (wanted ? at : []));
  return { found, unread: ranking.slice(places[found - 1] + 1) };
}

function sampled(
  unread: boolean[],
  sizes: number[],
  counts: number[],
  random: Random,
): { holds: boolean; width: number } {
  const rest = [...unread];
  const bands = sizes.map((size, band): Band => {
    const drawn = draw(rest.splice(0, size), random, counts[band]);
    return { size, drawn: drawn.length, hits: drawn.filter(Boolean).length };
  });
  const undrawn = unread.filter(Boolean).length - bands.reduce((sum, { hits }) => sum + hits, 0);
  const { low, high } = estimateUndrawn(bands);
  return { holds: low <= undrawn && undrawn <= high, width: high - low };
}

/** `width` is the intervals' total width over that of simple random samples of the same sizes. */
export function simulateRecall(
  ranker: string,
  prevalence: number,
  projects: number,
  seed: number,
): Record<"coverage" | "width" | "simpleCoverage" | "narrower", number> {
  const random = seededRandom(seed);
  const sums = { holds: 0, width: 0, simpleHolds: 0, simpleWidth: 0, narrower: 0 };
  for (let project = 0; project < projects; project++) {
    const { found, unread } = partlyRead(ranker, prevalence, random);
    const draws = defaultDraws(unread.length);
    const sizes = bandSizes(unread.length, found, draws);
    const ours = sampled(unread, sizes, allocate(sizes, found, draws), random);
    const simple = sampled(unread, [unread.length], [draws], random);
    sums.holds += Number(ours.holds);
    sums.width += ours.width;
    sums.simpleHolds += Number(simple.holds);
    sums.simpleWidth += simple.width;
    sums.narrower += Number(ours.width < simple.width);
  }
  const rounded = (value: number): number => Math.round(value * 1000) / 1000;
  return {
    coverage: rounded(sums.holds / projects),
    width: rounded(sums.width / sums.simpleWidth),
    simpleCoverage: rounded(sums.simpleHolds / projects),
    narrower: rounded(sums.narrower / projects),
  };
}
