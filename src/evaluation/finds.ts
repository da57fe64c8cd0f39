import { groupBy } from "../group-by.ts";
import { genreNamed } from "../labels/genres.ts";
import { isWanted } from "../labels/label.ts";
import { lookUpUnits, rankableUnits } from "../labels/units.ts";
import { standings } from "../labels/verdicts.ts";
import type { Project } from "../project/project.ts";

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
  const units = [...new Set([...rankableUnits(project, genre), ...settled.keys()])];
  const dated = lookUpUnits<{ decade: number | null }>(project, genre, units, { decade: "items.year / 10 * 10" });
  return [...groupBy(units, (_, at) => dated[at].decade)]
    .map(([decade, inDecade]) => {
      const judged = inDecade.flatMap((unit) => settled.get(unit) ?? []);
      const finds = judged.filter(({ verdict }) => isWanted(verdict));
      const byModel = finds.filter(({ first }) => first.origin === "model");
      return {
        decade,
        collection: inDecade.length,
        judged: judged.length,
        found: finds.length,
        found_by_model: byModel.length,
      };
    })
    .sort((one, other) => (one.decade ?? Infinity) - (other.decade ?? Infinity));
}
