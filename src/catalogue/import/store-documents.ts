import { existsSync } from "node:fs";
import type { Project } from "../../project/project.ts";
import { diskPathOf, folderOf, nameOf } from "../../sources/location.ts";
import type { Task } from "../../task.ts";
import { countsCache } from "../counts-cache.ts";
import { describeItem, recordsNamed } from "../describe.ts";
import { idOfFile, matchingName } from "../names.ts";
import { nextRevision } from "../revision.ts";
import { storeFile } from "./files.ts";
import { addItem, addName } from "./new-item.ts";
import type { CountedDocument, ReadFile } from "./read-files.job.ts";

/** Stores what was read from some files, all of it or none. */
export function storeDocuments(project: Project, files: readonly ReadFile[], task: Task): void {
  const cache = countsCache(project);
  project.database.transaction(() =>
    cache.transaction(() => {
      const revision = nextRevision(project);
      for (const read of files) {
        const file = storeFile(project, read);
        const before = project.database.all<{ key: number; part: number }>(
          "SELECT key, part FROM items WHERE file = ?",
          file,
        );
        for (const [part, document] of read.documents.entries()) {
          const item = before.find((old) => old.part === part)?.key ?? itemFor(project, read, document, task);
          if (item !== undefined) storeDocument(project, { item, file, part, revision }, document);
        }
        for (const { key } of before.filter(({ part }) => part >= read.documents.length)) {
          project.database.run("UPDATE items SET has_text = 0, revision = ? WHERE key = ? AND has_text", revision, key);
        }
      }
    }),
  );
}

/** The item that a file read for the first time belongs to; none if the file is a copy of one still in place. */
function itemFor(project: Project, read: ReadFile, document: CountedDocument, task: Task): number | undefined {
  const { database } = project;
  const id = idOf(read, document);
  const twin = database.get<{ key: number; id: string; location: string }>(
    `SELECT items.key, id, location FROM item_names JOIN items ON items.key = item JOIN files ON files.key = file
     WHERE name = ? AND digest = ?`,
    matchingName(id),
    document.digest,
  );
  if (twin && !existsSync(diskPathOf(twin.location))) {
    database.run("UPDATE files SET size = NULL WHERE location = ?", twin.location);
    return twin.key;
  }
  if (twin) {
    task.onNotice?.(`${read.location} is a copy of the item ${twin.id}, so it was not added again.`);
    return undefined;
  }
  const names = [id, ...ownNames(document)].map(matchingName);
  const awaitingText = recordsNamed(project, names).find(
    ({ item }) => item !== null && database.get("SELECT 1 FROM items WHERE key = ? AND file IS NULL", item),
  )?.item;
  if (!awaitingText) return addItem(project, id, idOfFile(nameOf(folderOf(read.location))), task);
  addName(project, awaitingText, id);
  return awaitingText;
}

function idOf(read: ReadFile, { id, record }: CountedDocument): string {
  const name = idOfFile(read.location);
  // Every IIIF server calls its files manifest.json.
  return id ?? ((read.documents.length > 1 || name === "manifest") && record.id ? record.id : name);
}

function ownNames({ record }: CountedDocument): string[] {
  return [...(record.id ? [record.id] : []), ...(record.aliases ?? [])];
}

function storeDocument(
  project: Project,
  { item, file, part, revision }: { item: number; file: number; part: number; revision: number },
  document: CountedDocument,
): void {
  const { database } = project;
  const { digest, words } = document;
  database.run(
    "UPDATE items SET file = ?, part = ?, digest = ?, has_text = ?, words = ?, words_only = ?, pages = ? WHERE key = ?",
    ...[file, part, digest, Number(words > 0), words, Number(document.wordsOnly), document.pages, item],
  );
  database.run("UPDATE item_details SET own = ? WHERE item = ?", JSON.stringify(document.record), item);
  for (const name of ownNames(document)) addName(project, item, name);
  for (const { number, image, hasLayout } of document.shapedPages) {
    database.run(
      `INSERT INTO pages (item, number, image, has_layout) VALUES (?1, ?2, ?3, ?4)
       ON CONFLICT DO UPDATE SET image = ?3, has_layout = ?4`,
      ...[item, number, image ? JSON.stringify(image) : null, Number(hasLayout)],
    );
  }
  if (words > 0)
    countsCache(project).run("INSERT OR REPLACE INTO counts VALUES (?, ?, ?)", item, digest, document.counts);
  describeItem(project, item, revision);
}
