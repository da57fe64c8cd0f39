import type { Task } from "../basics/task.ts";
import { keepCatalogues } from "../catalogue/catalogue-sources.ts";
import { addOtherDigest, namesakesOf } from "../catalogue/content-identity.ts";
import { describeItem } from "../catalogue/describe.ts";
import { addName } from "../catalogue/item-ids.ts";
import type { NewItem } from "../catalogue/new-item.ts";
import { addItem, CONTENT_COLUMNS } from "../catalogue/new-item.ts";
import { labelsOn } from "../catalogue/removal.ts";
import { storeCounts } from "../content/counts-cache.ts";
import type { CountedDocument } from "../content/read-files.job.ts";
import { addPage } from "../content/stored-pages.ts";
import type { SqlValue } from "../project/database.ts";
import type { Project } from "../project/project.ts";
import { ownNames } from "./find-item.ts";
import type { Recognition } from "./recognise-documents.ts";
import { storePages } from "./store-pages.ts";

/** Where a document lies, and the revision under which it is stored. */
export interface ItemPlace {
  file: number;
  location: string;
  part: number;
  revision: number;
}

function contentValues({ file, part }: ItemPlace, document: CountedDocument): SqlValue[] {
  const { digest, checksum, words, wordsOnly, pages } = document;
  return [file, part, digest, checksum, Number(words > 0), words, Number(wordsOnly), pages];
}

export function addDocument(
  project: Project,
  made: NewItem,
  place: ItemPlace,
  document: CountedDocument,
  { describesNamesakes = true } = {},
): void {
  const content = contentValues(place, document);
  const item = addItem(project, { ...made, own: document.record, sketch: document.sketch, content }, place.revision);
  for (const page of document.shapedPages) addPage(project, item, page);
  storeNamesAndCounts(project, item, document, made.id);
  if (newspaperOf(document)) describeItem(project, item, place.revision);
  if (!describesNamesakes || made.name === undefined || made.name === made.id) return;
  // A row that went to its namesake may be its own.
  for (const { key } of namesakesOf(project, made.name)) describeItem(project, key, place.revision);
}

/** Gives a text to an item that had only a record or scans. The scans keep their numbers. */
export function fillItem(project: Project, item: number, place: ItemPlace, document: CountedDocument): void {
  const before = project.database.value<string | null>("SELECT digest FROM all_items WHERE key = ?", item);
  if (before) addOtherDigest(project, item, before);
  for (const page of document.shapedPages) {
    const stored = project.database.value(
      `UPDATE all_pages SET image = coalesce(?, image), has_layout = ? WHERE item = ? AND removed IS NULL AND is_text = 0 AND number = ?
       RETURNING key`,
      ...[page.image ? JSON.stringify(page.image) : null, Number(page.hasLayout), item, page.number],
    );
    if (stored === undefined) addPage(project, item, page);
  }
  replaceContent(project, item, place, document);
}

/** Stores a new reading of an item, which comes back if it was set aside. One that the user removed stays removed. */
export function updateItem(
  project: Project,
  { item, ...evidence }: Recognition,
  place: ItemPlace,
  document: CountedDocument,
  task: Task,
): void {
  const isVerified = evidence.hasSameText || labelsOn(project, item.key).length > 0;
  if (item.digest && item.digest !== document.digest && isVerified) addOtherDigest(project, item.key, item.digest);
  if (item.location !== null && item.location !== place.location) {
    keepCatalogues(project, item.location, place.location);
  }
  if (item.removed !== "item") project.database.run("UPDATE all_items SET removed = NULL WHERE key = ?", item.key);
  storePages(project, item, document, evidence, task);
  replaceContent(project, item.key, place, document);
}

function replaceContent(project: Project, item: number, place: ItemPlace, document: CountedDocument): void {
  const { database } = project;
  const content = contentValues(place, document);
  database.run(
    `UPDATE all_items SET (${CONTENT_COLUMNS}) = (${content.map(() => "?")}) WHERE key = ?`,
    ...content,
    item,
  );
  database.run(
    "UPDATE item_details SET own = ?, sketch = ? WHERE item = ?",
    JSON.stringify(document.record),
    document.sketch,
    item,
  );
  storeNamesAndCounts(project, item, document);
  describeItem(project, item, place.revision);
}

/** The record of a newspaper describes each of its issues. */
function newspaperOf({ record }: CountedDocument): string | undefined {
  return record.date && record.fields?.lccn;
}

function storeNamesAndCounts(project: Project, item: number, document: CountedDocument, stored?: string): void {
  for (const name of new Set([...ownNames(document), newspaperOf(document)]))
    if (name && name !== stored) addName(project, item, name);
  if (document.words > 0) storeCounts(project, item, document.digest, document.counts);
}
