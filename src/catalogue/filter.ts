import { UsageError } from "../basics/errors.ts";
import { didYouMean } from "../basics/wording.ts";
import { languageCode, namedLanguages } from "../formats/language.ts";
import type { SqlValue } from "../project/database.ts";
import type { Project } from "../project/project.ts";
import { wordTest } from "../text/wildcards.ts";
import { itemsWhere } from "./column-store.ts";
import { columnSql } from "./columns.ts";

export interface Filter {
  /** Codes or names, separated by commas. */
  language?: string;
  /** "1750", "1700-1799", "1700-" or "-1799". */
  year?: string;
  /** Conditions of the form COLUMN=VALUE or COLUMN!=VALUE, all of which must hold. `*` and `?` are wildcards. */
  where?: readonly string[];
}

export interface Condition {
  sql: string;
  values: SqlValue[];
}

/** A filter as a condition on the table `items`. */
export function filterCondition(project: Project, { language, year, where = [] }: Filter = {}): Condition {
  return allOf([
    ...(language ? [languageCondition(language)] : []),
    ...(year ? [yearCondition(year)] : []),
    ...where.map((condition) => columnCondition(project, condition)),
  ]);
}

export function isNarrowing({ language, year, where }: Filter): boolean {
  return Boolean(language || year || where?.length);
}

/** The keys of the items that a filter lets through, in any order. */
export function fittingItems(project: Project, filter: Filter): number[] {
  const { sql, values } = filterCondition(project, filter);
  return project.database.gather("key", `(SELECT key FROM items WHERE ${sql})`, ...values);
}

export function allOf(conditions: readonly Condition[]): Condition {
  return {
    sql: conditions.map(({ sql }) => `(${sql})`).join(" AND ") || "1",
    values: conditions.flatMap(({ values }) => values),
  };
}

function languageCondition(list: string): Condition {
  const values = list.split(",").map((name) => {
    const code = languageCode(name);
    if (code) return code;
    const suggestion = didYouMean(name, namedLanguages().keys());
    throw new UsageError(`"${name}" is no language that Gleaner knows.${suggestion} Give a code such as de or en.`);
  });
  return { sql: `items.language IN (${values.map(() => "?")})`, values };
}

function yearCondition(range: string): Condition {
  const [, from, dash, to] = /^\s*(\d{1,4})?\s*(-|–|\.\.)?\s*(\d{1,4})?\s*$/.exec(range) ?? [];
  const values = [Number(from ?? 0), Number(dash ? (to ?? 9999) : from)];
  if (!(from || to) || (!dash && to) || values[0] > values[1]) {
    throw new UsageError(`"${range}" is no year or range of years. Write 1750, 1700-1799, 1700- or -1799.`);
  }
  return { sql: "items.year BETWEEN ? AND ?", values };
}

function columnCondition(project: Project, condition: string): Condition {
  const [, column, negated, wanted] = /^(.+?)\s*(!?)=\s*(.*)$/s.exec(condition) ?? [];
  if (!column) throw new UsageError(`"${condition}" is no condition. Write COLUMN=VALUE, such as "place=Wien*".`);
  // Refuses a column that no catalogue has.
  columnSql(project, column);
  const matches = wordTest([wanted]);
  // Most items may have no value, so it is those that differ from them that are listed.
  const fitsEmpty = matches("");
  const differing = itemsWhere(project, column, (value) => matches(value) !== fitsEmpty);
  const negation = fitsEmpty === Boolean(negated) ? "" : "NOT";
  return { sql: `items.key ${negation} IN (SELECT value FROM json_each(?))`, values: [JSON.stringify(differing)] };
}
