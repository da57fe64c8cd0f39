import { createHash } from "node:crypto";
import type { CatalogueRecord, Document } from "../../formats/format.ts";
import type { Project } from "../../project/project.ts";
import type { SourceFile } from "../../sources/walk.ts";
import type { Task } from "../../task.ts";
import { describeItem, noteFields, recordsNamed } from "../describe.ts";
import { idOfFile, matchingName, namesOf, STRENGTH } from "../names.ts";
import { nextRevision } from "../revision.ts";
import { type CatalogueRole, storeFile } from "./files.ts";
import { addItem, freeId } from "./new-item.ts";

const RECORDS_PER_COMMIT = 5000;

/** One pass over one catalogue file. */
interface Reading {
  project: Project;
  file: number;
  fileId: string;
  number: number;
  makesItems: boolean;
  task: Task;
}

/**
 * Stores a catalogue's records in place of those that it had before, and describes the items that they name.
 * As a source, a record that names no item becomes one.
 */
export async function storeRecords(
  project: Project,
  source: SourceFile,
  documents: AsyncIterable<Document>,
  role: CatalogueRole,
  task: Task,
): Promise<void> {
  const { database } = project;
  const file = storeFile(project, { ...source, problem: "its import was stopped; import it again" });
  const number = (database.value<number>("SELECT max(reading) FROM records") ?? 0) + 1;
  const reading: Reading = {
    project,
    file,
    fileId: idOfFile(source.location),
    number,
    makesItems: role === "source",
    task,
  };
  const waiting: CatalogueRecord[] = [];
  const commit = (): void =>
    database.transaction(() => {
      const revision = nextRevision(project);
      noteFields(project, waiting);
      const touched = new Set(waiting.splice(0).flatMap((record) => storeRecord(reading, record, revision)));
      for (const item of touched) describeItem(project, item, revision);
    });
  let done = 0;
  try {
    for await (const { record } of documents) {
      if (waiting.push(record) < RECORDS_PER_COMMIT) continue;
      commit();
      done += RECORDS_PER_COMMIT;
      task.onProgress?.({ step: "Reading records", done });
      task.signal?.throwIfAborted();
    }
  } finally {
    commit();
  }
  database.transaction(() => {
    dropOlderRecords(reading);
    storeFile(project, source);
    database.run("UPDATE files SET role = ? WHERE key = ?", role, file);
  });
}

/** Keeps what a file says of an item that another file gives the text of. */
export function storeDescription(project: Project, file: number, record: CatalogueRecord, item: number): void {
  const { database } = project;
  const id = database.value<string>("SELECT id FROM items WHERE key = ?", item) as string;
  database.run("DELETE FROM records WHERE file = ? AND id = ?", file, id);
  noteFields(project, [record]);
  // Reading 0 lets every real catalogue come first.
  database.run("INSERT INTO records VALUES (NULL, ?, ?, 1, 0, ?, ?)", file, id, item, JSON.stringify(record));
  describeItem(project, item, nextRevision(project));
}

/** Returns the items whose description the record bears on. */
function storeRecord(reading: Reading, record: CatalogueRecord, revision: number): number[] {
  const { project, file, number } = reading;
  const { database } = project;
  const id = record.id ? idOfRecord(record.id) : `${reading.fileId}-${fingerprint(record)}`;
  const { occurrence, older } = placeAmongNamesakes(reading, id);
  const touched = older ? forget(project, older.key) : [];
  const names = [...namesOf(record)];
  const named = names.flatMap(([name, strength]) =>
    itemsNamed(project, name).map(({ item, file }) => ({
      item,
      // Had the record come first, the file would have found it by any part of a link that looks like an id.
      isItsText: file !== null && (strength > STRENGTH.linkPart || /^(?=.*\d).{6}/.test(name)),
    })),
  );
  let item = older?.item ?? null;
  if (reading.makesItems && item === null && !named.some(({ isItsText }) => isItsText)) {
    item = sameItemElsewhere(reading, id, record) ?? null;
    if (item !== null) touched.push(item);
    item ??= itemOfRecord(reading, id, record, revision);
  }
  const values = [file, id, occurrence, number, item, JSON.stringify(record)];
  const key = database.run("INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?)", ...values);
  for (const [name, strength] of names) database.run("INSERT INTO record_names VALUES (?, ?, ?)", name, key, strength);
  return [...touched, ...named.map(({ item }) => item)];
}

/** Which of its file's records with this id it is, and the record that stood there when the file was last read. */
function placeAmongNamesakes(
  { project, file, number }: Reading,
  id: string,
): { occurrence: number; older?: { key: number; item: number | null } } {
  const sql = "SELECT key, item, occurrence FROM records WHERE file = ? AND id = ?";
  type Row = { key: number; item: number | null; occurrence: number };
  const last = project.database.get<Row>(`${sql} AND reading = ? ORDER BY occurrence DESC`, file, id, number);
  const occurrence = (last?.occurrence ?? 0) + 1;
  return { occurrence, older: project.database.get<Row>(`${sql} AND occurrence = ?`, file, id, occurrence) };
}

function itemOfRecord({ project, task }: Reading, id: string, record: CatalogueRecord, revision: number): number {
  const free = freeId(project, id, () => undefined, task);
  const describing = recordsNamed(project, [matchingName(free)]).filter(({ item }) => item === null);
  return addItem(project, { id: free, records: [record, ...describing.map((stored) => stored.record)] }, revision);
}

function idOfRecord(id: string): string {
  return /\.txt$/i.test(id) ? idOfFile(id) : id.normalize("NFC");
}

/** Stands in for a missing id. It comes from the record's content, so that sorting the table moves no label. */
function fingerprint({ title, author, year, link }: CatalogueRecord): string {
  return createHash("sha256")
    .update(JSON.stringify([title, author, year, link]))
    .digest("hex")
    .slice(0, 10);
}

/** The item that another catalogue file already made of this record. */
function sameItemElsewhere({ project, file }: Reading, id: string, { title }: CatalogueRecord): number | undefined {
  return project.database.value<number>(
    `SELECT key FROM items WHERE id = ?1 AND (title = ?2 OR title IS NULL OR ?2 IS NULL)
     AND NOT EXISTS (SELECT 1 FROM records WHERE item = items.key AND +file = ?3)`,
    id,
    title ?? null,
    file,
  );
}

function itemsNamed(project: Project, name: string): { item: number; file: number | null }[] {
  return project.database.all("SELECT item, file FROM item_names JOIN items ON key = item WHERE name = ?", name);
}

/** Deletes a record and returns the items that it described. */
function forget(project: Project, record: number): number[] {
  const named = project.database.gather<number>(
    "item",
    "record_names JOIN item_names USING (name) WHERE record = ?",
    record,
  );
  const own = project.database.value<number | null>("DELETE FROM records WHERE key = ? RETURNING item", record);
  return own ? [own, ...named] : named;
}

function dropOlderRecords({ project, file, number }: Reading): void {
  const older = project.database.gather<number>("key", "records WHERE file = ? AND reading < ?", file, number);
  const revision = nextRevision(project);
  for (const item of new Set(older.flatMap((record) => forget(project, record)))) describeItem(project, item, revision);
}
