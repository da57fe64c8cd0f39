import { UsageError } from "../errors.ts";
import type { Project } from "../project/project.ts";
import { didYouMean } from "../suggest.ts";
import { firstFew } from "../wording.ts";

const span = (years: number): string =>
  `(items.year / ${years} * ${years}) || '-' || (items.year / ${years} * ${years} + ${years - 1})`;

const OWN_COLUMNS = ["id", "title", "author", "year", "date", "language", "subjects", "link", "pages", "words"];

const BUILT_IN = new Map([
  ...OWN_COLUMNS.map((name): [string, string] => [name, `items.${name}`]),
  ["century", span(100)],
  ["decade", span(10)],
]);

/** The names of the catalogues' further columns. */
export function fieldNames(project: Project): string[] {
  return project.database.gather<string>("name", "field_names ORDER BY key");
}

/** SQL for the value that a row of `items` has in a column: one of Gleaner's own, or any of a catalogue's. */
export function columnSql(project: Project, name: string): string {
  const builtIn = BUILT_IN.get(name.toLowerCase());
  return builtIn ?? `(SELECT ${fieldSql(project, name)} FROM item_details WHERE item = items.key)`;
}

/** Every item's key and its value in a column, read in one pass. */
export function columnValues(project: Project, name: string): { keys: number[]; values: unknown[] } {
  const builtIn = BUILT_IN.get(name.toLowerCase());
  const [key, value, table] = builtIn ? ["key", builtIn, "items"] : ["item", fieldSql(project, name), "item_details"];
  const sql = `SELECT json_group_array(${key}) AS keys, json_group_array(${value}) AS "values" FROM ${table}`;
  const json = project.database.get(sql) as { keys: string; values: string };
  return { keys: JSON.parse(json.keys), values: JSON.parse(json.values) };
}

function fieldSql(project: Project, name: string): string {
  const plain = (text: string): string => text.normalize("NFC").toLowerCase();
  const spellings = fieldNames(project).filter((field) => plain(field) === plain(name));
  if (spellings.length === 0) {
    const known = [...new Set([...BUILT_IN.keys(), ...fieldNames(project)])];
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
