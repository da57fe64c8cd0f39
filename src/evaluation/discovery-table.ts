import { groupBy } from "../group-by.ts";
import { type Genre, genreNamed } from "../labels/genres.ts";
import { isWanted } from "../labels/label.ts";
import { listSamples } from "../labels/samples.ts";
import { itemsInReachOfSearch } from "../labels/search.ts";
import { groupByStratum, type Unit } from "../labels/units.ts";
import { isDecided, type Standing, standings } from "../labels/verdicts.ts";
import { wilsonInterval } from "../learners/metrics.ts";
import type { Project } from "../project/project.ts";
import { type LabelSource, sourceOf } from "./origins.ts";

export interface DiscoveryRow {
  stratum: string;
  origin: Exclude<LabelSource, "all">;
  /** For what a model proposed. */
  round: number | null;
  /** Those with a settled verdict. */
  reviewed: number;
  found: number;
  hit_rate: number;
  /** The share of wanted items in the stratum's random samples, with its 95% interval and the number read. */
  chance_rate: number | null;
  chance_low: number | null;
  chance_high: number | null;
  chance_read: number;
  /** Finds that the catalogue search does not reach; unknown if the genre has no search. */
  missed_by_search: number | null;
}

export const DISCOVERY_COLUMNS: (keyof DiscoveryRow)[] = [
  "stratum",
  "origin",
  "round",
  "reviewed",
  "found",
  "hit_rate",
  "chance_rate",
  "chance_low",
  "chance_high",
  "chance_read",
  "missed_by_search",
];

const ORIGIN_ORDER: LabelSource[] = ["import", "manual", "search", "random", "model", "recall sample"];

/** For each stratum and round: how much was reviewed, and how the hit rate compares with chance and with search. */
export function discoveryTable(project: Project, genreName: string, options: { by?: string } = {}): DiscoveryRow[] {
  const genre = genreNamed(project, genreName);
  const settled = new Map([...standings(project, genre)].filter(([, standing]) => isDecided(standing)));
  const weights = chanceWeights(project, genre, settled);
  const reach = genre.judgedBy === "text" ? itemsInReachOfSearch(project, genre) : undefined;
  return [...groupByStratum(project, genre, [...settled.keys()], options.by)].flatMap(([stratum, units]) => {
    const chance = chanceIn(units, settled, weights);
    const reviewed = units.map((unit) => settled.get(unit) as Standing);
    return [...groupBy(reviewed, ({ first }) => `${sourceOf(first)} ${first.round}`).values()]
      .map((group): DiscoveryRow => {
        const [origin, { round }] = [sourceOf(group[0].first), group[0].first];
        const finds = group.filter(({ verdict }) => isWanted(verdict));
        return {
          ...{
            stratum,
            origin,
            round,
            reviewed: group.length,
            found: finds.length,
            hit_rate: finds.length / group.length,
          },
          ...chance,
          missed_by_search: reach ? finds.filter(({ first }) => !reach.has(first.item)).length : null,
        };
      })
      .sort(
        (one, other) =>
          ORIGIN_ORDER.indexOf(one.origin) - ORIGIN_ORDER.indexOf(other.origin) ||
          (one.round ?? 0) - (other.round ?? 0),
      );
  });
}

/**
 * How many items each randomly drawn one stands for, since samples may be denser in some strata. Recall samples are left
 * out: they are drawn once the ranking has thinned the pool.
 */
function chanceWeights(project: Project, genre: Genre, settled: Map<Unit, Standing>): Map<Unit, number> {
  const samples = listSamples(project, genre);
  const weights = new Map<Unit, number>();
  const read = samples
    .filter(({ purpose }) => purpose === "chance")
    .flatMap(({ design, drawn }) =>
      drawn.filter(({ unit }) => settled.has(unit)).map((entry) => ({ ...entry, design })),
    );
  for (const alike of groupBy(read, ({ design, stratum }) =>
    JSON.stringify([design.by, design.filter, stratum]),
  ).values()) {
    const population = alike[0].design.populations[alike[0].stratum];
    for (const { unit } of alike) weights.set(unit, population / alike.length);
  }
  // A sample drawn elsewhere and imported has no design on record, so it counts as a simple one.
  const drawnHere = new Set(samples.flatMap(({ drawn }) => drawn.map(({ unit }) => unit)));
  const usual = [...weights.values()].reduce((sum, weight) => sum + weight, 0) / weights.size || 1;
  for (const [unit, { first }] of settled) {
    if (sourceOf(first) === "random" && !drawnHere.has(unit)) weights.set(unit, usual);
  }
  return weights;
}

function chanceIn(
  units: readonly Unit[],
  settled: Map<Unit, Standing>,
  weights: Map<Unit, number>,
): Pick<DiscoveryRow, "chance_rate" | "chance_low" | "chance_high" | "chance_read"> {
  const read = units.filter((unit) => weights.has(unit));
  if (read.length === 0) return { chance_rate: null, chance_low: null, chance_high: null, chance_read: 0 };
  const sum = (of: readonly Unit[], power = 1): number =>
    of.reduce((total, unit) => total + (weights.get(unit) as number) ** power, 0);
  const rate = sum(read.filter((unit) => isWanted(settled.get(unit)?.verdict))) / sum(read);
  const { low, high } = wilsonInterval(rate, sum(read) ** 2 / sum(read, 2));
  return { chance_rate: rate, chance_low: low, chance_high: high, chance_read: read.length };
}
