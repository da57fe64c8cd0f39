import { columnSql, stratumSql, WHOLE } from "../catalogue/columns.ts";
import { type Filter, filterCondition, isNarrowing } from "../catalogue/filter.ts";
import { groupBy } from "../group-by.ts";
import { latestRevision } from "../project/change-log.ts";
import { memo } from "../project/memo.ts";
import type { Project } from "../project/project.ts";
import type { Genre } from "./genres.ts";

/** What a genre is ranked and counted by: the key of an item for a text genre, of a page for an image genre. */
export type Unit = number;

export interface UnitDescription {
  id: string;
  /** Only in image genres. */
  page?: number;
  title: string | null;
  year: number | null;
  author: string | null;
  date: string | null;
  language: string | null;
  link: string | null;
}

const DESCRIBING_COLUMNS = ["id", "title", "year", "author", "date", "language", "link"];

const SQL = {
  text: {
    rankable: "items.key AS unit FROM items WHERE has_text = 1",
    order: "items.id",
    join: "items ON items.key = wanted.value",
    columns: {},
  },
  image: {
    rankable: "pages.key AS unit FROM items CROSS JOIN pages ON pages.item = items.key WHERE 1",
    order: "items.id, pages.number",
    join: "pages ON pages.key = wanted.value CROSS JOIN items ON items.key = pages.item",
    columns: { page: "pages.number" },
  },
};

/** The units that a model can score, in the order of their ids, which no import order changes. */
export function rankableUnits(project: Project, genre: Genre, filter: Filter = {}): Unit[] {
  const { rankable, order } = SQL[genre.judgedBy];
  const { sql, values } = filterCondition(project, filter);
  const list = (): Unit[] =>
    project.database.gather("unit", `(SELECT ${rankable} AND ${sql} ORDER BY ${order})`, ...values);
  if (isNarrowing(filter) || project.isThrowaway) return list();
  const { kept, keep } = memo<Unit[]>(project, ["units", genre.judgedBy], latestRevision(project));
  return kept ?? keep(list());
}

/** The rankable units that a filter lets through; undefined if it holds nothing back. */
export function unitsWithin(project: Project, genre: Genre, filter: Filter): Set<Unit> | undefined {
  return isNarrowing(filter) ? new Set(rankableUnits(project, genre, filter)) : undefined;
}

/** For each of `units`, in order, the values of SQL expressions on `items` (and on `pages` in an image genre). */
export function lookUpUnits<Row>(
  project: Project,
  genre: Genre,
  units: readonly Unit[],
  columns: Record<string, string>,
): Row[] {
  return project.database.lookUp(units, SQL[genre.judgedBy].join, columns);
}

/** Those of `units` that have not been removed. */
export function presentUnits(project: Project, genre: Genre, units: readonly Unit[]): Unit[] {
  const from = `(SELECT wanted.value AS unit FROM json_each(?) AS wanted CROSS JOIN ${SQL[genre.judgedBy].join})`;
  return project.database.gather("unit", from, JSON.stringify(units));
}

export function describeUnits(
  project: Project,
  genre: Genre,
  units: readonly Unit[],
  further: readonly string[] = [],
): UnitDescription[] {
  const columns = [...DESCRIBING_COLUMNS, ...further].map((name) => [name, columnSql(project, name)]);
  return lookUpUnits(project, genre, units, { ...Object.fromEntries(columns), ...SQL[genre.judgedBy].columns });
}

/** The stratum of each of `units`, in order. */
export function strataOf(project: Project, genre: Genre, units: readonly Unit[], by: string | undefined): string[] {
  if (by === undefined) return units.map(() => WHOLE);
  const rows = lookUpUnits<{ stratum: string }>(project, genre, units, { stratum: stratumSql(project, by) });
  return rows.map(({ stratum }) => stratum);
}

/** Divides `units` by stratum, keeping their order within each. The strata are in order too. */
export function groupByStratum(
  project: Project,
  genre: Genre,
  units: readonly Unit[],
  by: string | undefined,
): Map<string, Unit[]> {
  const strata = strataOf(project, genre, units, by);
  const groups = groupBy(units, (_, at) => strata[at]);
  return new Map([...groups].sort(([one], [other]) => compareStrata(one, other)));
}

/** Numbers by their value, and before names. */
function compareStrata(one: string, other: string): number {
  const [first, second] = [one, other].map((name) => (/^\d/.test(name) ? Number.parseFloat(name) : Number.MAX_VALUE));
  return first - second || Number(one > other) - Number(one < other);
}
