import { groupBy } from "../basics/collections.ts";
import { genreNamed } from "../labels/genres.ts";
import { isWanted } from "../labels/label.ts";
import { itemsInReachOfSearch } from "../labels/search.ts";
import { isDecided, type Standing, standings } from "../labels/verdicts.ts";
import { sum, wilsonInterval } from "../learners/metrics.ts";
import type { Project } from "../project/project.ts";
import { groupByStratum, type Unit } from "../units/units.ts";
import { chanceWeights } from "./chance-sample.ts";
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
  const settled = standings(project, genre);
  const decided = [...settled.keys()].filter((unit) => isDecided(settled.get(unit)));
  const weights = chanceWeights(project, genre, settled);
  // A catalogue says nothing of single pages.
  const reach = [...settled.values()].some(({ first }) => first.page)
    ? undefined
    : itemsInReachOfSearch(project, genre);
  return [...groupByStratum(project, genre, decided, options.by)].flatMap(([stratum, units]) => {
    const chance = chanceIn(units, settled, weights);
    const reviewed = units.map((unit) => settled.get(unit) as Standing);
    return [...groupBy(reviewed, ({ first }) => `${sourceOf(first)} ${first.round}`).values()]
      .map((group): DiscoveryRow => {
        const origin = sourceOf(group[0].first);
        const { round } = group[0].first;
        const finds = group.filter(({ verdict }) => isWanted(verdict));
        return {
          stratum,
          origin,
          round,
          reviewed: group.length,
          found: finds.length,
          hit_rate: finds.length / group.length,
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

function chanceIn(
  units: readonly Unit[],
  settled: Map<Unit, Standing>,
  weights: Map<Unit, number>,
): Pick<DiscoveryRow, "chance_rate" | "chance_low" | "chance_high" | "chance_read"> {
  const read = units.filter((unit) => weights.has(unit));
  if (read.length === 0) return { chance_rate: null, chance_low: null, chance_high: null, chance_read: 0 };
  const total = (of: readonly Unit[], power: number = 1): number =>
    sum(of.map((unit) => (weights.get(unit) as number) ** power));
  const rate = total(read.filter((unit) => isWanted(settled.get(unit)?.verdict))) / total(read);
  const { low, high } = wilsonInterval(rate, total(read) ** 2 / total(read, 2));
  return { chance_rate: rate, chance_low: low, chance_high: high, chance_read: read.length };
}
