import { setImmediate } from "node:timers/promises";
import { inSlices } from "../../basics/collections.ts";
import type { Task } from "../../basics/task.ts";
import { addCatalogueSources, sourcesOfCatalogue } from "../../catalogue/catalogue-sources.ts";
import { addOtherDigest, digestOfRecord } from "../../catalogue/content-identity.ts";
import { describeItem, noteFields } from "../../catalogue/describe.ts";
import { freeId } from "../../catalogue/item-ids.ts";
import { idOfFile, matchingName, namesOf, STRENGTH } from "../../catalogue/names.ts";
import { addItem } from "../../catalogue/new-item.ts";
import type { RecordRow } from "../../catalogue/records-named.ts";
import { recordsNamed } from "../../catalogue/records-named.ts";
import { filePathsIn } from "../../formats/file-paths.ts";
import type { CatalogueRecord, Document } from "../../formats/format.ts";
import { nextRevision } from "../../project/change-log.ts";
import type { Project } from "../../project/project.ts";
import type { SourceFile } from "../../sources/walk.ts";
import type { CatalogueRole } from "../files.ts";
import { storeFile } from "../files.ts";
import { takeOverOlderVersions } from "./older-catalogues.ts";
import { recogniseRecords } from "./recognise-records.ts";

const RECORDS_PER_COMMIT = 5000;
/** Where no commit waits for the disk. */
const RECORDS_PER_TURN = 250;

/** How a catalogue was given. */
export interface CatalogueUse {
  role: CatalogueRole;
  /** The sources that it is to describe. With none it describes those that it did before, or else all. */
  sources?: readonly string[];
  /** Whether a file is among those of the same import, and so no older version of this one. */
  isGivenToo?(location: string): boolean;
}

/** One pass over one catalogue file. */
export interface CataloguePass extends CatalogueUse {
  project: Project;
  file: number;
  fileId: string;
  /** Each pass has a higher one than all before it. */
  reading: number;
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
  use: CatalogueUse,
  task: Task,
): Promise<void> {
  const { database } = project;
  const file = storeFile(project, { ...source, problem: "its import was stopped; import it again" });
  const reading = 1 + Number(project.setting("last reading") ?? database.value("SELECT max(reading) FROM records"));
  database.transaction(() => {
    project.saveSetting("last reading", String(reading));
    addCatalogueSources(project, file, use.sources ?? []);
  });
  const pass: CataloguePass = { ...use, project, file, fileId: idOfFile(source.location), reading, task };
  // A row may be an earlier one, changed or moved, which shows only once all rows are known.
  const mayBeKnown = use.role === "source" && !!database.get("SELECT 1 FROM other_digests WHERE digest >= 'record'");
  const held: number[] = [];
  const waiting: CatalogueRecord[] = [];
  const commit = (): void =>
    database.transaction(() => {
      noteFields(project, waiting);
      const rows = waiting.splice(0).map((record) => insertRecord(pass, record));
      if (mayBeKnown) for (const { key } of rows) held.push(key);
      else linkRecords(pass, rows);
    });
  let done = 0;
  let isWhole = false;
  try {
    for await (const { record } of documents) {
      if (waiting.push(record) < (project.isThrowaway ? RECORDS_PER_TURN : RECORDS_PER_COMMIT)) continue;
      done += waiting.length;
      commit();
      // Lets the threads that read files meanwhile be given their next work.
      await setImmediate();
      task.onProgress?.({ step: "Reading records", done });
      task.signal?.throwIfAborted();
    }
    isWhole = true;
  } finally {
    commit();
    database.transaction(() => {
      if (isWhole) takeOverOlderVersions(pass);
      if (mayBeKnown) recogniseRecords(pass, isWhole);
      for (const keys of inSlices(held, RECORDS_PER_COMMIT))
        linkRecords(
          pass,
          keys.map((key) => recordAt(project, key)),
        );
      const again = isWhole
        ? ""
        : "AND id IN (SELECT id FROM records WHERE file = ?1 AND reading = ?2) AND item IS NULL";
      forgetRecords(
        project,
        database.gather("key", `records WHERE file = ?1 AND reading < ?2 ${again}`, file, reading),
      );
      if (isWhole) storeFile(project, source);
      database.run("UPDATE files SET role = ? WHERE key = ?", use.role, file);
    });
  }
}

export interface CatalogueRow {
  key: number;
  id: string;
  item: number | null;
  record: CatalogueRecord;
}

export function recordAt(project: Project, key: number): CatalogueRow {
  const row = project.database.get("SELECT key, id, item, record FROM records WHERE key = ?", key) as RecordRow & {
    id: string;
  };
  return { ...row, record: JSON.parse(row.record) };
}

const INSERT = "INSERT INTO records (file, id, digest, reading, item, record) VALUES (?, ?, ?, ?, ?, ?)";

function insertRecord({ project, file, fileId, reading }: CataloguePass, record: CatalogueRecord): CatalogueRow {
  const digest = digestOfRecord(record);
  // A missing id comes from the record's content, so that it is the same however the table is sorted.
  const id = record.id ? idOfRecord(record.id) : `${fileId}-${digest.slice("record ".length).slice(0, 10)}`;
  return {
    key: project.database.run(INSERT, file, id, digest, reading, null, JSON.stringify(record)),
    id,
    item: null,
    record,
  };
}

function idOfRecord(id: string): string {
  return /\.txt$/i.test(id) || (/[/\\]/.test(id) && filePathsIn(id).length > 0) ? idOfFile(id) : id.normalize("NFC");
}

/** Keeps what a file says of an item that another file gives the text of. */
export function storeDescription(project: Project, file: number, record: CatalogueRecord, item: number): void {
  const { database } = project;
  const id = database.value<string>("SELECT id FROM items WHERE key = ?", item) as string;
  database.run("DELETE FROM records WHERE file = ? AND item = ?", file, item);
  noteFields(project, [record]);
  // Reading 0 lets every real catalogue come first.
  database.run(INSERT, file, id, digestOfRecord(record), 0, item, JSON.stringify(record));
  describeItem(project, item, nextRevision(project));
}

/** Lets stored rows be found by their names, makes the items that they stand for, and describes those that they name. */
function linkRecords(pass: CataloguePass, rows: readonly CatalogueRow[]): void {
  const revision = nextRevision(pass.project);
  for (const item of new Set(rows.flatMap((row) => linkRecord(pass, row, revision))))
    describeItem(pass.project, item, revision);
}

/** Returns the items whose description the record bears on. */
function linkRecord(pass: CataloguePass, { key, id, item, record }: CatalogueRow, revision: number): number[] {
  const { project } = pass;
  const { database } = project;
  const names = [...namesOf(record)];
  const named = names.flatMap(([name, strength]) =>
    itemsNamed(project, name).map(({ item, file }) => ({
      item,
      // Had the record come first, the file would have found it by any part of a link that looks like an id.
      isItsText: file !== null && (strength > STRENGTH.linkPart || /^(?=.*\d).{6}/.test(name)),
    })),
  );
  let own = item;
  if (pass.role === "source" && item === null && !named.some(({ isItsText }) => isItsText)) {
    own = sameItemElsewhere(pass, id, record) ?? null;
    const made = own ?? itemOfRecord(pass, id, record, revision);
    database.run("UPDATE records SET item = ? WHERE key = ?", made, key);
    addOtherDigest(project, made, digestOfRecord(record));
  }
  for (const [name, strength] of names) {
    database.run("INSERT INTO record_names (name, record, strength) VALUES (?, ?, ?)", name, key, strength);
  }
  return [...(own === null ? [] : [own]), ...named.map((match) => match.item)];
}

function itemOfRecord({ project, task }: CataloguePass, id: string, record: CatalogueRecord, revision: number): number {
  const free = freeId(project, id, () => undefined, task);
  const describing = recordsNamed(project, [matchingName(free)]).filter(({ item }) => item === null);
  return addItem(
    project,
    { id: free, name: id, records: [record, ...describing.map((stored) => stored.record)] },
    revision,
  );
}

/** The item that another catalogue file already made of this record. */
function sameItemElsewhere(
  { project, file }: CataloguePass,
  id: string,
  { title }: CatalogueRecord,
): number | undefined {
  return project.database.value<number>(
    `SELECT key FROM items WHERE id = ?1 AND (title = ?2 OR title IS NULL OR ?2 IS NULL)
     AND NOT EXISTS (SELECT 1 FROM records WHERE item = items.key AND +file = ?3)`,
    id,
    title ?? null,
    file,
  );
}

function itemsNamed(project: Project, name: string): { item: number; file: number | null }[] {
  return project.database.all(
    "SELECT item, file FROM item_names JOIN items ON key = item WHERE item_names.name = ?",
    name,
  );
}

/** Deletes records, and describes anew the items that they described. */
export function forgetRecords(project: Project, records: readonly number[]): void {
  const { database } = project;
  const described = records.flatMap((record) => {
    const named = database.gather<number>("item", "record_names JOIN item_names USING (name) WHERE record = ?", record);
    database.run("DELETE FROM record_names WHERE record = ?", record);
    const own = database.value<number | null>("DELETE FROM records WHERE key = ? RETURNING item", record);
    return own ? [own, ...named] : named;
  });
  const revision = nextRevision(project);
  for (const item of new Set(described)) describeItem(project, item, revision);
}

/** Has a catalogue that is already stored describe further sources. */
export function extendCatalogue(project: Project, location: string, sources: readonly string[]): void {
  const { database } = project;
  database.transaction(() => {
    const file = database.value<number>("SELECT key FROM files WHERE location = ?", location) as number;
    const before = sourcesOfCatalogue(project, file);
    // One that was given alone describes every source already.
    if (before.length === 0 || sources.every((root) => before.includes(root))) return;
    addCatalogueSources(project, file, sources);
    const named = database.gather<number>(
      "item",
      `(SELECT DISTINCT item_names.item FROM records JOIN record_names ON record_names.record = key
        JOIN item_names USING (name) WHERE file = ?)`,
      file,
    );
    const revision = nextRevision(project);
    for (const item of named) describeItem(project, item, revision);
  });
}
