import type { CatalogueRecord } from "../formats/format.ts";
import type { Project } from "../project/project.ts";
import { STRENGTH } from "./names.ts";

interface Match {
  key: number;
  reading: number;
  strength: number;
  record: string;
}

/** Far more than any real item has; a name such as "manifest" can stand in every record. */
const MOST_RECORDS_PER_NAME = 200;

/** The records that go by one of `names`: only the surest, the most recently read catalogue first. */
export function recordsNamed(project: Project, names: readonly string[]): (Match & { item: number | null })[] {
  const matches = names.flatMap((name) => {
    const named = project.database.all<Match & { item: number | null; file: number }>(
      `SELECT key, file, reading, item, strength, records.record
       FROM record_names JOIN records ON key = record_names.record WHERE name = ? LIMIT ${MOST_RECORDS_PER_NAME}`,
      name,
    );
    return named.filter(({ strength }) => strength > STRENGTH.linkPart || named.length === 1);
  });
  const surest = new Map<number, number>();
  for (const { file, strength } of matches) surest.set(file, Math.max(strength, surest.get(file) ?? 0));
  return matches
    .filter(({ file, strength }) => strength === surest.get(file))
    .sort((one, other) => other.reading - one.reading || one.key - other.key);
}

/** An item without a file has only the records made for it, and those that were imported to describe others. */
function recordsOf(project: Project, item: number, hasFile: boolean, names: readonly string[]): CatalogueRecord[] {
  const own = project.database.all<Match>("SELECT key, reading, record FROM records WHERE item = ?", item);
  const named = recordsNamed(project, names).filter((match) => hasFile || match.item === null);
  const distinct = new Map([...own, ...named].map((match) => [match.key, match]));
  return [...distinct.values()]
    .sort((one, other) => other.reading - one.reading || one.key - other.key)
    .map(({ record }) => JSON.parse(record));
}

/** Sets an item's columns from its catalogue records, filling their gaps from what its own file says. */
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
  const ownRecord: CatalogueRecord = JSON.parse(own);
  const { year, date, link } = ownRecord;
  // A newspaper issue takes its title from the newspaper's record, but keeps its own day and link.
  const all: CatalogueRecord[] = [
    ...(date && ownRecord.fields?.lccn ? [{ year, date, link }] : []),
    ...records,
    ownRecord,
  ];
  const first = (column: "title" | "year" | "date" | "language" | "link"): string | number | null =>
    all.find((record) => record[column] !== undefined && record[column] !== "")?.[column] ?? null;
  const joined = (from: CatalogueRecord[], column: "author" | "subjects"): string | null =>
    [...new Set(from.flatMap((record) => record[column] || []))].join("; ") || null;
  database.run(
    `UPDATE items SET title = ?, author = ?, year = ?, date = ?, language = ?, subjects = ?, link = ?, catalogued = ?,
     revision = ? WHERE key = ?`,
    first("title"),
    all.find(({ author }) => author)?.author ?? null,
    first("year"),
    first("date"),
    first("language"),
    joined(all, "subjects"),
    first("link"),
    Number(records.length > 0),
    revision,
    item,
  );
  const fields = JSON.stringify(Object.assign({}, ...all.reverse().map((record) => record.fields)));
  database.run("UPDATE item_details SET fields = ? WHERE item = ?", fields, item);
  database.run("INSERT OR IGNORE INTO field_names (name) SELECT key FROM json_each(?)", fields);
}
