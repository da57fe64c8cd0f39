import type { CatalogueRecord } from "../formats/format.ts";
import type { SqlValue } from "../project/database.ts";
import type { Project } from "../project/project.ts";
import { STRENGTH } from "./names.ts";

export interface StoredRecord {
  key: number;
  reading: number;
  /** The item that was made for it. */
  item: number | null;
  record: CatalogueRecord;
}

/** Far more than any real item has; a name such as "manifest" can stand in every record. */
const MOST_RECORDS_PER_NAME = 200;

const NAMED = `SELECT key, file, reading, item, strength, records.record
  FROM record_names JOIN records ON key = record_names.record WHERE name = ? LIMIT ${MOST_RECORDS_PER_NAME}`;

type RecordRow = Omit<StoredRecord, "record"> & { record: string };

function latestCatalogueFirst(one: Omit<StoredRecord, "record">, other: Omit<StoredRecord, "record">): number {
  return other.reading - one.reading || one.key - other.key;
}

function parsed({ key, reading, item, record }: RecordRow): StoredRecord {
  return { key, reading, item, record: JSON.parse(record) };
}

/** The records that go by one of `names`: only the surest, the most recently read catalogue first. */
export function recordsNamed(project: Project, names: readonly string[]): StoredRecord[] {
  const matches = names.flatMap((name) => {
    const named = project.database.all<RecordRow & { file: number; strength: number }>(NAMED, name);
    return named.filter(({ strength }) => strength > STRENGTH.linkPart || named.length === 1);
  });
  const surest = new Map<number, number>();
  for (const { file, strength } of matches) surest.set(file, Math.max(strength, surest.get(file) ?? 0));
  return matches
    .filter(({ file, strength }) => strength === surest.get(file))
    .sort(latestCatalogueFirst)
    .map(parsed);
}

/** An item without a file has only the records made for it, and those that were imported to describe others. */
function recordsOf(project: Project, item: number, hasFile: boolean, names: readonly string[]): CatalogueRecord[] {
  const own = project.database.all<RecordRow>("SELECT key, reading, item, record FROM records WHERE item = ?", item);
  const named = recordsNamed(project, names).filter((match) => hasFile || match.item === null);
  const distinct = new Map([...own.map(parsed), ...named].map((match) => [match.key, match]));
  return [...distinct.values()].sort(latestCatalogueFirst).map(({ record }) => record);
}

export const DESCRIBING_COLUMNS = "title, author, year, date, language, subjects, link, catalogued";

/** An item's `DESCRIBING_COLUMNS` and further fields: from its records, with gaps filled by what its `own` file says. */
export function descriptionOf(
  records: readonly CatalogueRecord[],
  own: CatalogueRecord,
): { values: SqlValue[]; fields: string } {
  // A newspaper issue takes its title from the newspaper's record, but keeps its own day and link.
  const issue: CatalogueRecord[] =
    own.date && own.fields?.lccn ? [{ year: own.year, date: own.date, link: own.link }] : [];
  const all = [...issue, ...records, own];
  const first = (column: "title" | "author" | "year" | "date" | "language" | "link"): SqlValue =>
    all.find((record) => record[column])?.[column] ?? null;
  const subjects = [...new Set(all.map((record) => record.subjects))].filter(Boolean).join("; ") || null;
  return {
    values: [
      first("title"),
      first("author"),
      first("year"),
      first("date"),
      first("language"),
      subjects,
      first("link"),
      Number(records.length > 0),
    ],
    fields: JSON.stringify(Object.assign({}, ...all.reverse().map((record) => record.fields))),
  };
}

/** Brings an item's description up to date with the records that name it. */
export function describeItem(project: Project, item: number, revision: number): void {
  const { database } = project;
  const { own, file, names } = database.get(
    `SELECT own, file, (SELECT json_group_array(name) FROM item_names WHERE item = ?1) AS names
     FROM item_details JOIN items ON key = item WHERE item = ?1`,
    item,
  ) as { own: string; file: number | null; names: string };
  const records = recordsOf(project, item, file !== null, JSON.parse(names));
  // An item whose row has left the catalogue keeps its description, since it may have labels.
  if (records.length === 0 && file === null) return;
  const { values, fields } = descriptionOf(records, JSON.parse(own));
  database.run(
    `UPDATE items SET (${DESCRIBING_COLUMNS}, revision) = (?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE key = ?`,
    ...values,
    revision,
    item,
  );
  database.run("UPDATE item_details SET fields = ? WHERE item = ?", fields, item);
}

/** Lists the further columns that these records have, for filters and strata to name. */
export function noteFields(project: Project, records: readonly CatalogueRecord[]): void {
  const names = new Set<string>();
  for (const { fields } of records) for (const name in fields) names.add(name);
  for (const name of names) project.database.run("INSERT OR IGNORE INTO field_names (name) VALUES (?)", name);
}
