import { UsageError } from "../basics/errors.ts";
import { didYouMean, firstFew } from "../basics/wording.ts";
import type { Project } from "../project/project.ts";

const span = (years: number): string =>
  `(items.year / ${years} * ${years}) || '-' || (items.year / ${years} * ${years} + ${years - 1})`;

export const ITEM_COLUMNS = ["id", "title", "author", "year", "date", "language", "subjects", "link", "pages", "words"];

/** The SQL for each. */
export const BUILT_IN_COLUMNS = new Map([
  ...ITEM_COLUMNS.map((name): [string, string] => [name, `items.${name}`]),
  ["century", span(100)],
  ["decade", span(10)],
]);

/** What the spellings of one column's name have in common. */
export function columnKey(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

/** The names of the catalogues' further columns. */
export function fieldNames(project: Project): string[] {
  return project.database.gather<string>("name", "field_names ORDER BY key");
}

/** SQL for the value that a row of `items` has in a column: one of Gleaner's own, or any of a catalogue's. */
export function columnSql(project: Project, name: string): string {
  const builtIn = BUILT_IN_COLUMNS.get(columnKey(name));
  return builtIn ?? `(SELECT ${fieldSql(project, name)} FROM item_details WHERE item = items.key)`;
}

function fieldSql(project: Project, name: string): string {
  const spellings = fieldNames(project).filter((field) => columnKey(field) === columnKey(name));
  if (spellings.length === 0) {
    const known = [...new Set([...BUILT_IN_COLUMNS.keys(), ...fieldNames(project)])];
    throw new UsageError(
      `No catalogue has a column "${name}".${didYouMean(name, known)} There are: ${firstFew(known, 40)}.`,
    );
  }
  const values = spellings.map((field) => `fields ->> '$.${JSON.stringify(field).replaceAll("'", "''")}'`);
  return `coalesce(${values.join(", ")}, NULL)`;
}

/** SQL for an item's stratum: its century, decade, language or value in any column. */
export function stratumSql(project: Project, by: string | undefined): string {
  return by === undefined ? `'${WHOLE}'` : `coalesce(CAST(${columnSql(project, by)} AS TEXT), 'unknown')`;
}

/** The name of the only stratum when nothing divides the collection. */
export const WHOLE = "all";
