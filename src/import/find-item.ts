import type { Task } from "../basics/task.ts";
import type { KnownItem } from "../catalogue/content-identity.ts";
import { namesakesOf } from "../catalogue/content-identity.ts";
import { rivalsFor } from "../catalogue/describe.ts";
import { folderNameOf, freeId, noteName } from "../catalogue/item-ids.ts";
import { idOfFile, matchingName } from "../catalogue/names.ts";
import type { NewItem } from "../catalogue/new-item.ts";
import type { StoredRecord } from "../catalogue/records-named.ts";
import { recordsNamed } from "../catalogue/records-named.ts";
import type { CountedDocument, ReadFile } from "../content/read-files.job.ts";
import type { Project } from "../project/project.ts";
import { isWebLocation } from "../sources/location.ts";
import { storeDescription } from "./records/store-records.ts";

/**
 * The key of the item that a document read for the first time belongs to, or the makings of a new one. Nothing if it
 * adds no text or image to an existing item.
 */
export function itemFor(
  project: Project,
  read: ReadFile,
  file: number,
  document: CountedDocument,
  task: Task,
): number | NewItem | undefined {
  const { database } = project;
  const id = idOfDocument(read, document);
  const named = (name: string): KnownItem[] =>
    namesakesOf(project, name).filter((item) => !item.removed && item.file !== null && item.file !== file);
  const namesakes = named(id);
  // A manifest or METS file whose pages are elsewhere is no more than a record to the text of the same name.
  if (document.words === 0 && document.shapedPages.every(({ image }) => !image || isWebLocation(image.location))) {
    const text = [...namesakes, ...(document.record.id ? named(document.record.id) : [])].find(
      ({ words }) => words > 0,
    );
    if (text) {
      storeDescription(project, file, document.record, text.key);
      return undefined;
    }
  }
  // Windows and macOS find p1.JPG under the name p1.jpg.
  const scans = new Set(document.shapedPages.map(({ image }) => image?.location.toLowerCase()));
  const isItsScan = ({ location }: KnownItem): boolean => scans.has(location?.toLowerCase());
  const wordless = namesakes.find(
    (item) => document.words > 0 && item.words === 0 && (isItsScan(item) || !hasLocalImage(project, item.key)),
  );
  if (wordless) {
    const own = database.value("SELECT own FROM item_details WHERE item = ?", wordless.key) as string;
    if (!isItsScan(wordless)) storeDescription(project, wordless.file as number, JSON.parse(own), wordless.key);
    return wordless.key;
  }

  const rivals = namesakes.length > 0 ? rivalsFor(project, id) : undefined;
  const records = recordsNamed(project, [id, ...ownNames(document)].map(matchingName), {
    location: read.location,
    rivals,
  });
  const awaiting = itemAwaitingText(project, records, id);
  if (awaiting) return awaiting;
  const free = freeId(project, id, () => folderNameOf(read.location), task);
  return { id: free, name: id, records: records.map(({ record }) => record) };
}

/** The item that was made for one of a file's records and has no file yet. It takes the file's name too. */
export function itemAwaitingText(project: Project, records: readonly StoredRecord[], name: string): number | undefined {
  const sql = "SELECT 1 FROM items WHERE key = ? AND file IS NULL";
  const awaiting = records.find(({ item }) => item !== null && project.database.get(sql, item))?.item ?? undefined;
  if (awaiting) noteName(project, awaiting, name);
  return awaiting;
}

/** The id that a document asks for. */
export function idOfDocument(read: ReadFile, { id, record }: CountedDocument): string {
  if (id) return id;
  const name = idOfFile(read.location);
  // Every IIIF server calls its files manifest.json.
  return (read.documents.length > 1 || name === "manifest") && record.id ? record.id : name;
}

export function ownNames({ record }: CountedDocument): string[] {
  return [...(record.id ? [record.id] : []), ...(record.aliases ?? [])];
}

function hasLocalImage({ database }: Project, item: number): boolean {
  return !!database.get("SELECT 1 FROM pages WHERE item = ? AND image ->> 'location' NOT LIKE 'http%://%'", item);
}
