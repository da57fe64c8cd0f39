import { isAmong } from "../basics/collections.ts";
import { lowestFirst } from "../basics/order.ts";
import { type Filter, fittingItems, isNarrowing } from "../catalogue/filter.ts";
import { findItem } from "../catalogue/items.ts";
import type { Genre } from "../labels/genres.ts";
import { isWanted, type Origin } from "../labels/label.ts";
import { type ReviewState, reviewState } from "../labels/review-state.ts";
import type { Standing } from "../labels/verdicts.ts";
import type { Project } from "../project/project.ts";
import { patternMatcher, searchHits } from "../search/catalogue-search.ts";
import { foldForSearch } from "../text/wildcards.ts";
import { type UnitIndex, unitIndex } from "../units/unit-index.ts";
import { describeUnits, type Unit, type UnitDescription } from "../units/units.ts";

export const STANDING_FILTERS = ["found", "yes", "partly", "no", "unsure", "conflict", "judged", "unread"] as const;
export const ORDERS = ["source", "year", "latest"] as const;

export interface BrowseOptions extends Filter {
  /** Wildcard patterns for titles and subjects. One that is an item's id finds that item too. */
  patterns?: readonly string[];
  verdict?: (typeof STANDING_FILTERS)[number];
  annotator?: string;
  origin?: Origin;
  /** Part of a note. */
  note?: string;
  /** `latest` lists only what has been judged. */
  order?: (typeof ORDERS)[number];
  offset?: number;
  limit?: number;
}

export interface BrowsedUnit extends UnitDescription {
  unit: Unit;
  /** The words of the title and subjects that matched. */
  matched: string[];
  verdict?: Standing["verdict"];
  annotators: string[];
  note?: string;
}

function fits({ verdict, labels, first }: Standing, wanted: BrowseOptions): boolean {
  const names = ["judged", verdict, isWanted(verdict) && "found"];
  return (
    names.includes(wanted.verdict ?? "judged") &&
    (!wanted.origin || first.origin === wanted.origin) &&
    (!wanted.annotator || labels.some(({ annotator }) => annotator === wanted.annotator)) &&
    (!wanted.note || labels.some(({ note }) => foldForSearch(note).includes(foldForSearch(wanted.note ?? ""))))
  );
}

/** Describes units, each with the words of its title and subjects that match `patterns`. */
export function describeMatches(
  project: Project,
  genre: Genre,
  units: readonly Unit[],
  patterns: readonly string[] = [],
): (UnitDescription & { matched: string[] })[] {
  const matches = patternMatcher(patterns);
  return describeUnits(project, genre, units, ["subjects"]).map((description) => ({
    ...description,
    matched: matches({ subjects: null, ...description }),
  }));
}

/** The places in the index of the units that fit, in their sources' order. */
function sift(project: Project, index: UnitIndex, settled: ReviewState["settled"], options: BrowseOptions): number[] {
  const { patterns = [], verdict, annotator, origin, note, order } = options;
  const lists: [keys: Int32Array, fits: (key: number) => boolean][] = [];
  if (isNarrowing(options)) lists.push([index.items, isAmong(fittingItems(project, options))]);
  if (patterns.length > 0) {
    const named = patterns.flatMap((pattern) => findItem(project, pattern) ?? []);
    const isHit = isAmong(searchHits(project, patterns));
    lists.push([index.items, (item) => isHit(item) || named.includes(item)]);
  }
  if (verdict === "unread") {
    const isJudged = isAmong([...settled.keys()]);
    lists.push([index.units, (unit) => !isJudged(unit)]);
  } else if (verdict || annotator || origin || note || order === "latest") {
    lists.push([
      index.units,
      isAmong([...settled].flatMap(([unit, standing]) => (fits(standing, options) ? unit : []))),
    ]);
  }
  const places: number[] = [];
  for (let at = 0; at < index.units.length; at++) if (lists.every(([keys, isIn]) => isIn(keys[at]))) places.push(at);
  return places;
}

/** One page of a genre's units, each with its verdict, and how many fit in all. */
export function browse(
  project: Project,
  genre: Genre,
  options: BrowseOptions = {},
): { total: number; rows: BrowsedUnit[] } {
  const { patterns = [], order = "source", offset = 0, limit = 50 } = options;
  const [{ settled }, index] = [reviewState(project, genre), unitIndex(project, genre)];
  const places = sift(project, index, settled, options);
  const sortKey = {
    source: undefined,
    year: (at: number): number => index.years[at],
    latest: (at: number): number => -Date.parse(settled.get(index.units[at])?.labels.at(-1)?.time ?? "") || 0,
  }[order];
  const head = sortKey
    ? lowestFirst(new Float64Array(places.map(sortKey)), offset + limit).map((at) => places[at])
    : places;
  const units = head.slice(offset, offset + limit).map((at) => index.units[at]);
  const rows = describeMatches(project, genre, units, patterns).map((description, at): BrowsedUnit => {
    const { verdict, labels = [] } = settled.get(units[at]) ?? {};
    return {
      ...description,
      unit: units[at],
      verdict,
      annotators: [...new Set(labels.map(({ annotator }) => annotator))],
      note: labels.findLast(({ note }) => note)?.note,
    };
  });
  return { total: places.length, rows };
}
