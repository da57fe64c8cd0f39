import { groupBy } from "../basics/collections.ts";
import { memo } from "../cache/memo.ts";
import { columnSql, stratumSql, WHOLE } from "../catalogue/columns.ts";
import { type Filter, filterCondition, isNarrowing } from "../catalogue/filter.ts";
import { latestRevision } from "../project/change-log.ts";
import type { Project } from "../project/project.ts";
import type { Counted, Unit } from "./unit-kinds.ts";
import { unitKindOf } from "./unit-kinds.ts";

export type { Unit };

export interface UnitDescription {
  id: string;
  /** Only in genres that count pages. */
  page?: number;
  title: string | null;
  year: number | null;
  author: string | null;
  date: string | null;
  language: string | null;
  link: string | null;
}

const DESCRIBING_COLUMNS = ["id", "title", "year", "author", "date", "language", "link"];

/** The units that a model can score, in the order of their ids, which no import order changes. */
export function rankableUnits(project: Project, genre: Counted, filter: Filter = {}): Unit[] {
  const { rankable, pageNumber, require } = unitKindOf(genre);
  require?.(project);
  const order = `items.id, ${pageNumber}`;
  const { sql, values } = filterCondition(project, filter);
  const list = (): Unit[] =>
    project.database.gather("unit", `(SELECT ${rankable} AND ${sql} ORDER BY ${order})`, ...values);
  if (isNarrowing(filter) || project.isThrowaway) return list();
  const { kept, keep } = memo<Unit[]>(project, ["units", genre.countedBy], latestRevision(project));
  return kept ?? keep(list());
}

/** The rankable units that a filter lets through; undefined if it holds nothing back. */
export function unitsWithin(project: Project, genre: Counted, filter: Filter): Set<Unit> | undefined {
  return isNarrowing(filter) ? new Set(rankableUnits(project, genre, filter)) : undefined;
}

/** For each of `units`, in order, the values of SQL expressions on `items` (and on `pages` where pages are counted). */
export function lookUpUnits<Row>(
  project: Project,
  genre: Counted,
  units: readonly Unit[],
  columns: Record<string, string>,
): Row[] {
  return project.database.lookUp(units, unitKindOf(genre).join(""), columns);
}

/** Looking up more than these takes longer than asking whether anything was removed at all. */
const FEW_UNITS = 100;

/** Those of `units` that have not been removed. */
export function presentUnits(project: Project, genre: Counted, units: readonly Unit[]): Unit[] {
  const isAnyRemoved = (table: string): boolean =>
    !!project.database.get(`SELECT 1 FROM ${table} WHERE removed IS NOT NULL`);
  if (units.length > FEW_UNITS && !isAnyRemoved("all_items") && !isAnyRemoved("all_pages")) return [...units];
  const from = `(SELECT wanted.value AS unit FROM json_each(?) AS wanted CROSS JOIN ${unitKindOf(genre).join("")})`;
  return project.database.gather("unit", from, JSON.stringify(units));
}

export function describeUnits(
  project: Project,
  genre: Counted,
  units: readonly Unit[],
  further: readonly string[] = [],
): UnitDescription[] {
  const columns = [...DESCRIBING_COLUMNS, ...further].map((name) => [name, columnSql(project, name)]);
  const kind = unitKindOf(genre);
  const page = kind.choosePage(() => ({ page: kind.pageNumber }));
  return lookUpUnits(project, genre, units, { ...Object.fromEntries(columns), ...page });
}

/** The stratum of each of `units`, in order. */
export function strataOf(project: Project, genre: Counted, units: readonly Unit[], by: string | undefined): string[] {
  if (by === undefined) return units.map(() => WHOLE);
  const rows = lookUpUnits<{ stratum: string }>(project, genre, units, { stratum: stratumSql(project, by) });
  return rows.map(({ stratum }) => stratum);
}

/** Divides `units` by stratum, keeping their order within each. The strata are in order too. */
export function groupByStratum(
  project: Project,
  genre: Counted,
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
