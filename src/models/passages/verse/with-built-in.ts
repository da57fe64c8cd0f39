import type { Model } from "../../method.ts";
import type { EncodedPages } from "../encoded-pages.ts";
import type { BuiltInVerse } from "./verse-cache.ts";

/** Beyond these odds a page is verse, and what the labels teach decides whether it is the verse that is wanted. */
const SURE_ODDS = 2;
/** With so many wanted pages, what they teach counts half as much as it ever will. */
const HALF_TRUSTED = 10;

/** The built-in model of verse, together with what was `learned` from so many `wanted` pages. */
export function withBuiltInVerse(
  verse: BuiltInVerse,
  pages: EncodedPages,
  learned: Model | undefined,
  wanted: number,
): Model {
  const trust = wanted / (wanted + HALF_TRUSTED);
  return {
    async score(units) {
      const own = await learned?.score(units);
      return Float64Array.from(units, (unit, at) => {
        const odds = verse.odds(pages.itemOf(unit), pages.numberOf(unit));
        return (
          Math.min(odds, SURE_ODDS + (odds - SURE_ODDS) / 10) +
          trust * Math.min(own?.[at] ?? 0, SURE_ODDS + (own?.[at] ?? 0) / 10)
        );
      });
    },
    async passages(units) {
      const own = await learned?.passages?.(units);
      return units.map((unit, at) => verse.best(pages.itemOf(unit), pages.numberOf(unit)) ?? own?.[at]);
    },
    explain: learned?.explain ?? (async (units) => units.map(() => [])),
    save: () => ({ builtInVerse: { wanted }, learned: learned?.save() }),
  };
}
