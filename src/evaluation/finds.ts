import { isAmong } from "../basics/collections.ts";
import { genreNamed } from "../labels/genres.ts";
import { isWanted } from "../labels/label.ts";
import { standings } from "../labels/verdicts.ts";
import type { Project } from "../project/project.ts";
import { NO_YEAR, unitIndex } from "../units/unit-index.ts";
import { rankableUnits } from "../units/units.ts";

export interface DecadeFinds {
  /** Its first year; null for items without a year. */
  decade: number | null;
  /** Items, or pages in an image genre. */
  collection: number;
  judged: number;
  found: number;
  /** The finds that a model proposed. */
  found_by_model: number;
}

/** Confirmed finds in each decade of the collection, in order, with the undated last. */
export function findsPerDecade(project: Project, genreName: string): DecadeFinds[] {
  const genre = genreNamed(project, genreName);
  const settled = standings(project, genre);
  const isRankable = isAmong(rankableUnits(project, genre));
  const isJudged = isAmong([...settled.keys()]);
  const { units, years } = unitIndex(project, genre);
  const decades = new Map<number | null, DecadeFinds>();
  for (let at = 0; at < units.length; at++) {
    const standing = isJudged(units[at]) ? settled.get(units[at]) : undefined;
    if (!standing && !isRankable(units[at])) continue;
    const decade = years[at] === NO_YEAR ? null : years[at] - (years[at] % 10);
    if (!decades.has(decade)) decades.set(decade, { decade, collection: 0, judged: 0, found: 0, found_by_model: 0 });
    const counts = decades.get(decade) as DecadeFinds;
    counts.collection++;
    if (standing) counts.judged++;
    if (isWanted(standing?.verdict)) counts.found++;
    if (isWanted(standing?.verdict) && standing?.first.origin === "model") counts.found_by_model++;
  }
  return [...decades.values()].sort((one, other) => (one.decade ?? Infinity) - (other.decade ?? Infinity));
}
