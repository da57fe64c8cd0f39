import { existsSync } from "node:fs";
import type { Project } from "../../project/project.ts";
import { diskPathOf, folderOf, isWebLocation, nameOf } from "../../sources/location.ts";
import type { Task } from "../../task.ts";
import { recordsNamed, type StoredRecord } from "../describe.ts";
import { idOfFile, matchingName } from "../names.ts";
import { addName, freeId, type NewItem } from "./new-item.ts";
import type { CountedDocument, ReadFile } from "./read-files.job.ts";
import { storeDescription } from "./store-records.ts";

interface Namesake {
  key: number;
  id: string;
  file: number;
  location: string;
  digest: string;
  words: number;
  own: string;
}

/** Many more than any book has copies; a name such as a newspaper's can stand in every issue. */
const MOST_NAMESAKES = 20;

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
  const id = idOf(read, document);
  const named = (name: string): Namesake[] =>
    database.all(
      `SELECT items.key, id, file, location, digest, words, own FROM item_names JOIN items ON items.key = item_names.item
       JOIN files ON files.key = file JOIN item_details ON item_details.item = items.key
       WHERE name = ? AND file != ? LIMIT ${MOST_NAMESAKES}`,
      matchingName(name),
      file,
    );
  const namesakes = named(id);
  const twin = namesakes.find(({ digest }) => digest === document.digest);
  if (twin && !isWebLocation(twin.location) && !existsSync(diskPathOf(twin.location))) {
    database.run("UPDATE files SET size = NULL WHERE location = ?", twin.location);
    return twin.key;
  }
  if (twin) {
    task.onNotice?.(`${read.location} is a copy of the item ${twin.id}, so it was not added again.`);
    return undefined;
  }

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
  const isItsScan = ({ location }: Namesake): boolean => scans.has(location.toLowerCase());
  const wordless = namesakes.find(
    (item) => document.words > 0 && item.words === 0 && (isItsScan(item) || !hasLocalImage(project, item.key)),
  );
  if (wordless) {
    if (!isItsScan(wordless)) storeDescription(project, wordless.file, JSON.parse(wordless.own), wordless.key);
    return wordless.key;
  }

  const recordsAs = (name: string): StoredRecord[] =>
    recordsNamed(project, [name, ...ownNames(document)].map(matchingName));
  const records = recordsAs(id);
  const awaitingText = records.find(
    ({ item }) => item !== null && database.get("SELECT 1 FROM items WHERE key = ? AND file IS NULL", item),
  )?.item;
  if (awaitingText) {
    addName(project, awaitingText, id);
    return awaitingText;
  }
  const free = freeId(project, id, () => idOfFile(nameOf(folderOf(read.location))), task);
  // A newcomer under a taken id is a different book, so the catalogue's row for that id is not its row.
  return { id: free, records: (free === id ? records : recordsAs(free)).map(({ record }) => record) };
}

function idOf(read: ReadFile, { id, record }: CountedDocument): string {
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
