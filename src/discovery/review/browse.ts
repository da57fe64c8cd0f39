import { allOf, among, type Filter, filterCondition } from "../../catalogue/filter.ts";
import { findItem } from "../../catalogue/items.ts";
import { patternMatcher } from "../../catalogue/search.ts";
import type { Genre } from "../../labels/genres.ts";
import { isWanted, type Origin } from "../../labels/label.ts";
import { describeUnits, type Unit, type UnitDescription } from "../../labels/units.ts";
import type { Standing } from "../../labels/verdicts.ts";
import type { Project } from "../../project/project.ts";
import { ledgerOf } from "./ledger.ts";
import { searchHits } from "./search-hits.ts";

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

const TABLES = {
  text: { own: "items", joined: "items", unit: "items.key" },
  image: { own: "pages", joined: "pages JOIN items ON items.key = pages.item", unit: "pages.key" },
};

function fits({ verdict, labels, first }: Standing, wanted: BrowseOptions): boolean {
  const names = ["judged", verdict, isWanted(verdict) && "found"];
  return (
    names.includes(wanted.verdict ?? "judged") &&
    (!wanted.origin || first.origin === wanted.origin) &&
    (!wanted.annotator || labels.some(({ annotator }) => annotator === wanted.annotator)) &&
    (!wanted.note || labels.some(({ note }) => note.toLowerCase().includes(wanted.note?.toLowerCase() ?? "")))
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

/** One page of a genre's units, each with its verdict, and how many fit in all. */
export function browse(
  project: Project,
  genre: Genre,
  options: BrowseOptions = {},
): { total: number; rows: BrowsedUnit[] } {
  const { patterns = [], order = "source", offset = 0, limit = 50 } = options;
  const { database } = project;
  const { settled } = ledgerOf(project, genre);
  const { own, joined, unit } = TABLES[genre.judgedBy];
  const conditions = [filterCondition(project, options)];
  if (patterns.length > 0) {
    const named = patterns.flatMap((pattern) => findItem(project, pattern) ?? []);
    conditions.push(among("items.key", [...searchHits(project, patterns), ...named]));
  }
  if (options.verdict === "unread") conditions.push(among(unit, settled.keys(), "NOT"));
  else if (options.verdict || options.annotator || options.origin || options.note || order === "latest") {
    conditions.push(
      among(
        unit,
        [...settled].filter(([, standing]) => fits(standing, options)).map(([key]) => key),
      ),
    );
  }
  const { sql, values } = allOf(conditions);
  const isOnItems = sql.includes("items.");
  const from = isOnItems || order === "year" ? joined : own;
  const page = (sorting: string, count: number, skipped: number): Unit[] =>
    database.gather(
      "unit",
      `(SELECT ${unit} AS unit FROM ${from} WHERE ${sql} ORDER BY ${sorting} LIMIT ? OFFSET ?)`,
      ...[...values, count, skipped],
    );
  const timeOf = (key: Unit): number => Date.parse(settled.get(key)?.labels.at(-1)?.time ?? "");
  const units =
    order === "latest" && options.verdict !== "unread"
      ? page(unit, -1, 0)
          .sort((one, other) => timeOf(other) - timeOf(one))
          .slice(offset, offset + limit)
      : page(order === "year" ? `items.year NULLS LAST, ${unit}` : unit, limit, offset);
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
  // Sifting the items first lets both tables be read from their indexes alone.
  const counted = isOnItems && own === "pages" ? "items CROSS JOIN pages ON pages.item = items.key" : own;
  return { total: database.value(`SELECT count(*) FROM ${counted} WHERE ${sql}`, ...values) as number, rows };
}
