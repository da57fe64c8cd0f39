import type { Project } from "../../project/project.ts";
import type { Task } from "../../task.ts";
import { countsCache } from "../counts-cache.ts";
import { describeItem, noteFields } from "../describe.ts";
import { matchingName } from "../names.ts";
import { nextRevision } from "../revision.ts";
import { storeFile } from "./files.ts";
import { itemFor, ownNames } from "./find-item.ts";
import { addItem, addName, CONTENT_COLUMNS, type NewItem } from "./new-item.ts";
import type { CountedDocument, ReadFile } from "./read-files.job.ts";
import { renumberPages } from "./renumber-pages.ts";

/** Stores what was read from some files, all of it or none. */
export function storeDocuments(project: Project, files: readonly ReadFile[], task: Task): void {
  const cache = countsCache(project);
  project.database.transaction(() =>
    cache.transaction(() => {
      const revision = nextRevision(project);
      noteFields(
        project,
        files.flatMap(({ documents }) => documents.map(({ record }) => record)),
      );
      for (const read of files) {
        const file = storeFile(project, read);
        const before = new Set(
          project.database.all<{ key: number }>("SELECT key FROM items WHERE file = ?", file).map(({ key }) => key),
        );
        for (const [part, document] of read.documents.entries()) {
          const former = before.size > 0 ? formerItem(project, read, file, part) : undefined;
          const item =
            former !== undefined && before.delete(former) ? former : itemFor(project, read, file, document, task);
          if (item !== undefined) storeDocument(project, item, { file, part, revision }, document, task);
        }
        for (const key of before) {
          project.database.run("UPDATE items SET has_text = 0, revision = ? WHERE key = ? AND has_text", revision, key);
        }
        if (read.documents.length === 0 && !read.problem) task.onNotice?.(`${read.location} holds no items.`);
      }
    }),
  );
}

/** Labels must stay with their book even if a file of several has been sorted anew. */
function formerItem(project: Project, read: ReadFile, file: number, part: number): number | undefined {
  const { id } = read.documents[part].record;
  const { database } = project;
  if (!id || read.documents.length === 1)
    return database.value("SELECT key FROM items WHERE file = ? AND part = ?", file, part);
  return database.value(
    "SELECT key FROM item_names JOIN items ON key = item WHERE name = ? AND +file = ?",
    matchingName(id),
    file,
  );
}

function storeDocument(
  project: Project,
  target: number | NewItem,
  { file, part, revision }: { file: number; part: number; revision: number },
  document: CountedDocument,
  task: Task,
): void {
  const { database } = project;
  const { digest, words, record } = document;
  const content = [file, part, digest, Number(words > 0), words, Number(document.wordsOnly), document.pages];
  const item =
    typeof target === "number"
      ? target
      : addItem(project, { id: target.id, records: target.records, own: record, content }, revision);
  for (const name of ownNames(document)) addName(project, item, name);
  // The record of a newspaper describes each of its issues.
  const newspaper = record.date && record.fields?.lccn;
  if (newspaper) addName(project, item, newspaper);
  if (item === target) {
    renumberPages(project, item, document, task);
    database.run(`UPDATE items SET (${CONTENT_COLUMNS}) = (?, ?, ?, ?, ?, ?, ?) WHERE key = ?`, ...content, item);
    database.run("UPDATE item_details SET own = ? WHERE item = ?", JSON.stringify(record), item);
  }
  if (item === target || newspaper) describeItem(project, item, revision);
  for (const { number, image, hasLayout } of document.shapedPages) {
    database.run(
      `INSERT INTO pages (item, number, image, has_layout) VALUES (?1, ?2, ?3, ?4)
       ON CONFLICT DO UPDATE SET image = iif(?3 IS NULL AND image ->> 'location' LIKE 'http%', image, ?3), has_layout = ?4`,
      ...[item, number, image ? JSON.stringify(image) : null, Number(hasLayout)],
    );
  }
  if (words > 0)
    countsCache(project).run("INSERT OR REPLACE INTO counts VALUES (?, ?, ?)", item, digest, document.counts);
}
