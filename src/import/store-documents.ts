import { existsSync } from "node:fs";
import { groupBy } from "../basics/collections.ts";
import type { Task } from "../basics/task.ts";
import { counted, firstFew } from "../basics/wording.ts";
import type { KnownItem } from "../catalogue/content-identity.ts";
import { isIdentical, namesakesOf } from "../catalogue/content-identity.ts";
import { describeItem, noteFields } from "../catalogue/describe.ts";
import { folderNameOf, freeId, giveUpId, noteName, takeId } from "../catalogue/item-ids.ts";
import { matchingName } from "../catalogue/names.ts";
import { recordsNamed } from "../catalogue/records-named.ts";
import { labelsOn, setAsideReplaced } from "../catalogue/removal.ts";
import { countsCache } from "../content/counts-cache.ts";
import type { CountedDocument, ReadFile } from "../content/read-files.job.ts";
import { storedPages } from "../content/stored-pages.ts";
import { forgetTable } from "../content/tables/table-access.ts";
import { nextRevision } from "../project/change-log.ts";
import type { Project } from "../project/project.ts";
import { diskPathOf, isWebLocation } from "../sources/location.ts";
import { isTheOriginal, noteCopy, originalOf } from "./copies.ts";
import { addFile, storeFile } from "./files.ts";
import { idOfDocument, itemAwaitingText, itemFor, ownNames } from "./find-item.ts";
import type { HeldDocument, HeldFiles } from "./held-files.ts";
import { matchPages } from "./match-pages.ts";
import type { Recognition } from "./recognise-documents.ts";
import { itemsOfFile, recogniseDocuments } from "./recognise-documents.ts";
import type { ItemPlace } from "./store-content.ts";
import { addDocument, fillItem, updateItem } from "./store-content.ts";
import type { VacatedItems } from "./vacated-items.ts";

/** One import's way from files that have been read to items. */
export interface Storing {
  project: Project;
  task: Task;
  vacated: VacatedItems;
  held: HeldFiles;
  /** Identical files of different names stay items of their own. */
  keepsCopies: boolean;
}

const SHOWN = 5;

/** Stores what was read from some files, all of it or none. A file that may change what an item is gets held back. */
export function storeDocuments(storing: Storing, files: readonly ReadFile[]): void {
  const { project, held, task } = storing;
  inOneCommit(project, (revision) => {
    for (const read of files) {
      if (isUnrelated(storing, read)) {
        storeUnrelated(project, read, revision);
        continue;
      }
      if (read.documents.length > 0) forgetTable(project, read.location);
      const before = itemsOfFile(project, read.location);
      if (read.documents.length === 0) storeEmptyFile(project, read, before, revision, task);
      else if (before.length > 0 ? isUnchanged(project, read, before) : isAllNew(storing, read)) {
        const known = before.map((item) => ({ item, isIdentical: true, hasSameText: true }));
        const file = storeFile(project, read);
        for (const [part, document] of read.documents.entries()) {
          storeDocument(storing, read, { file, location: read.location, part, revision }, document, known[part]);
        }
      } else held.add(read);
    }
  });
}

export const HAS_DIGEST =
  "EXISTS (SELECT 1 FROM all_items WHERE digest = ?1) OR EXISTS (SELECT 1 FROM other_digests WHERE digest = ?1)";

const IS_RELATED = `SELECT 1 WHERE ${HAS_DIGEST} OR EXISTS (SELECT 1 FROM item_names WHERE name = ?2)
  OR EXISTS (SELECT 1 FROM files WHERE location = ?3)`;

/** Most files share neither place, name nor content with any item, and one query shows that. */
function isUnrelated({ project, vacated }: Storing, read: ReadFile): boolean {
  const [document] = read.documents;
  if (read.documents.length !== 1 || ownNames(document).length > 0 || vacated.like(document.sketch).length > 0)
    return false;
  return !project.database.get(IS_RELATED, document.digest, matchingName(idOfDocument(read, document)), read.location);
}

function storeUnrelated(project: Project, read: ReadFile, revision: number): void {
  const [document] = read.documents;
  const id = idOfDocument(read, document);
  const place = { file: addFile(project, read), location: read.location, part: 0, revision };
  noteFields(project, [document.record]);
  const records = recordsNamed(project, [matchingName(id)], { location: read.location });
  const awaiting = itemAwaitingText(project, records, id);
  if (awaiting) fillItem(project, awaiting, place, document);
  else addDocument(project, { id, records: records.map(({ record }) => record) }, place, document);
}

export function inOneCommit(project: Project, work: (revision: number) => void): void {
  const cache = countsCache(project);
  project.database.transaction(() => cache.transaction(() => work(nextRevision(project))));
}

function storeEmptyFile(project: Project, read: ReadFile, before: KnownItem[], revision: number, task: Task): void {
  storeFile(project, read);
  for (const { key } of before) {
    project.database.run("UPDATE all_items SET has_text = 0, revision = ? WHERE key = ? AND has_text", revision, key);
  }
  if (!read.problem) task.onNotice?.(`${read.location} holds no items.`);
}

function isUnchanged(project: Project, { documents }: ReadFile, before: readonly KnownItem[]): boolean {
  const holdsItStill = (item: KnownItem, part: number): boolean =>
    isIdentical(item, documents[part]) &&
    matchPages(item, storedPages(project, item.key), documents[part], { isIdentical: true, hasSameText: true })
      .lacksFingerprints.length === 0;
  return before.length === documents.length && before.every(holdsItStill);
}

function isAllNew({ project, vacated }: Storing, read: ReadFile): boolean {
  const mayBeVacant = ({ key, removed, location }: KnownItem): boolean =>
    removed !== null ||
    vacated.has(key) ||
    (location !== null && !isWebLocation(location) && !existsSync(diskPathOf(location)));
  return read.documents.every(
    (document) =>
      !project.database.value(`SELECT ${HAS_DIGEST}`, document.digest) &&
      !namesakesOf(project, idOfDocument(read, document)).some(mayBeVacant) &&
      vacated.like(document.sketch).length === 0,
  );
}

/** Stores the files that were held back, in one commit, so that a stop never leaves two items half swapped. */
export async function storeHeldFiles(storing: Storing): Promise<void> {
  const { project, held, vacated, task } = storing;
  if (held.locations.size === 0) return;
  const recognised = await recogniseDocuments(project, held, vacated, task);
  const claimed = new Set([...recognised.values()].map(({ item }) => item.key));
  const replaced = [...held.locations.keys()]
    .flatMap((location) => held.unsettledItemsOf(project, location))
    .filter(({ key }) => !claimed.has(key));
  const renamed = [...recognised].filter(([{ name }, { item }]) => takesNewId(project, item, name));
  inOneCommit(project, (revision) => {
    for (const [location, items] of groupBy(replaced, (item) => item.location)) {
      const unlabelled = new Set(
        items.length > SHOWN ? items.filter(({ key }) => labelsOn(project, key).length === 0) : [],
      );
      for (const item of items) setAsideReplaced(project, item, revision, unlabelled.has(item) ? {} : task);
      const ids = [...unlabelled].map(({ id }) => id);
      if (ids.length > 0) task.onNotice?.(`${location} no longer holds what was imported as ${firstFew(ids, SHOWN)}.`);
    }
    // A file that an item has left must be read again if it ever comes back.
    for (const { item } of recognised.values())
      project.database.run("UPDATE files SET size = NULL WHERE key = ?", item.file);
    // Every old id is given up first, since another of these items may be about to take it.
    for (const [, { item }] of renamed) giveUpId(project, item);
    for (const [{ name, location }, { item }] of renamed) {
      takeId(
        project,
        item.key,
        freeId(project, name, () => folderNameOf(location), task),
        name,
      );
    }
    const byFile = groupBy(held.documents, ({ location }) => location);
    const isRecognised = ({ location }: ReadFile): number =>
      Number(recognised.has(byFile.get(location)?.[0] as HeldDocument));
    // A copy is known by its original, so originals come first.
    for (const read of [...held.locations.values()].sort((one, other) => isRecognised(other) - isRecognised(one))) {
      const file = storeFile(project, read);
      for (const document of byFile.get(read.location) ?? []) {
        const place = { file, location: read.location, part: document.part, revision };
        storeDocument(storing, read, place, held.counted(document), recognised.get(document));
      }
    }
  });
  tellOfRecognised(recognised, task);
}

/** An id follows its file's name, unless a catalogue's record gave it. */
function takesNewId(project: Project, item: KnownItem, name: string): boolean {
  if (item.removed && item.removed !== "item") return true;
  return item.name !== name && !project.database.get("SELECT 1 FROM records WHERE item = ? AND reading > 0", item.key);
}

function tellOfRecognised(recognised: ReadonlyMap<HeldDocument, Recognition>, task: Task): void {
  const tell = (what: string, entry: (document: HeldDocument, recognition: Recognition) => string | false): void => {
    const entries = [...recognised].flatMap(([document, recognition]) => entry(document, recognition) || []);
    if (entries.length > 0) {
      task.onNotice?.(
        `Recognised ${counted(entries.length, "item")} ${what}, and kept any labels: ${firstFew(entries, SHOWN)}.`,
      );
    }
  };
  tell("under another name", ({ name }, { item }) => !item.removed && item.name !== name && `${item.id} as ${name}`);
  tell(
    "in another place",
    ({ name, location }, { item }) => !item.removed && item.name === name && item.location !== location && name,
  );
  tell(
    "in a new version",
    ({ name }, { isIdentical, hasSameText, fingerprints }) => !isIdentical && (hasSameText || !!fingerprints) && name,
  );
  tell("from before", ({ name }, { item }) => (item.removed ?? "item") !== "item" && name);
}

function storeDocument(
  storing: Storing,
  read: ReadFile,
  place: ItemPlace,
  document: CountedDocument,
  recognition: Recognition | undefined,
): void {
  const { project, task } = storing;
  noteFields(project, [document.record]);
  if (recognition) {
    updateItem(project, recognition, place, document, task);
    noteName(project, recognition.item.key, idOfDocument(read, document));
  } else if (!(storing.held.locations.has(read.location) && storeAsCopy(storing, read, place, document))) {
    const target = itemFor(project, read, place.file, document, task);
    if (typeof target === "number") fillItem(project, target, place, document);
    else if (target) addDocument(project, target, place, document);
  }
}

export function storeAsCopy(
  { project, task, keepsCopies }: Storing,
  read: ReadFile,
  place: ItemPlace,
  document: CountedDocument,
): boolean {
  const item = originalOf(project, read, document, keepsCopies);
  if (!item) return false;
  const name = idOfDocument(read, document);
  const takesOver = item.file !== null && isTheOriginal(name, document, item);
  if (takesOver) {
    giveUpId(project, item);
    takeId(
      project,
      item.key,
      freeId(project, name, () => folderNameOf(read.location), task),
      name,
    );
    updateItem(project, { item, isIdentical: true, hasSameText: true }, place, document, task);
    noteCopy(project, item.key, item.file as number, item.name);
  } else {
    noteCopy(project, item.key, place.file, name);
    describeItem(project, item.key, place.revision);
  }
  const [copy, original] = takesOver ? [item.location, name] : [read.location, item.id];
  task.onNotice?.(`${copy} is a copy of the item ${original}, so it was not added again.`);
  return true;
}
