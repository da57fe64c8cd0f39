import type { KnownItem } from "../catalogue/content-identity.ts";
import { identicalItems, isIdentical, itemsWithOtherDigest } from "../catalogue/content-identity.ts";
import { addName } from "../catalogue/item-ids.ts";
import { matchingName } from "../catalogue/names.ts";
import { recordsNamed } from "../catalogue/records-named.ts";
import type { CountedDocument, ReadFile } from "../content/read-files.job.ts";
import type { Project } from "../project/project.ts";
import { diskPathOf, isWebLocation } from "../sources/location.ts";
import { idOfDocument } from "./find-item.ts";

/** Below these, two files may well be the same by chance, as blank pages are. */
const LEAST = { words: 50, scanBytes: 10_000 };

function isNamedAfter(name: string, other: string): boolean {
  const [plain, original] = [name, other].map(matchingName);
  const rest = plain.replace(/^(?:copy of|kopie von) /, "");
  return plain === original || (rest.startsWith(original) && /^(?:$|[ _(~-])/.test(rest.slice(original.length)));
}

/** The item of which a document is only a copy. Two that a catalogue lists apart are two items, whatever they hold. */
export function originalOf(
  project: Project,
  read: ReadFile,
  document: CountedDocument,
  keepsCopies: boolean,
): KnownItem | undefined {
  const name = idOfDocument(read, document);
  const hasScans = document.shapedPages.some(({ image }) => image && !isWebLocation(image.location));
  const isNoAccident = document.words >= LEAST.words || (hasScans && read.size >= LEAST.scanBytes);
  const earlier = document.words > 0 ? itemsWithOtherDigest(project, document.digest) : [];
  return [...identicalItems(project, document), ...earlier].find((item) => {
    if (item.location === read.location || (item.removed ?? "item") !== "item") return false;
    if (matchingName(item.name) === matchingName(name)) return true;
    if (keepsCopies || !(isNoAccident || isNamedAfter(name, item.name) || isNamedAfter(item.name, name))) return false;
    const own = recordsNamed(project, [matchingName(name)], { location: read.location });
    const its = recordsNamed(project, [matchingName(item.name)], { location: item.location ?? undefined });
    return own.length === 0 || its.length === 0 || own[0].key === its[0].key;
  });
}

/** "a.txt" is the original of "a (1).txt", whichever was read first. */
export function isTheOriginal(name: string, document: CountedDocument, item: KnownItem): boolean {
  return isIdentical(item, document) && name.length < item.name.length && isNamedAfter(item.name, name);
}

/** The copy's name leads to the item too, and the copy is read again if the item's own file goes. */
export function noteCopy(project: Project, item: number, file: number, name: string): void {
  project.database.run("INSERT OR IGNORE INTO copies (item, file) VALUES (?, ?)", item, file);
  addName(project, item, name, { secondary: true });
}

/** Has the copies of these items read again, since one may have to take its original's place. Says if there are any. */
export function reopenCopies(project: Project, items: readonly number[]): boolean {
  const ofItems = "item IN (SELECT value FROM json_each(?))";
  const files = project.database.gather<string>(
    "location",
    `copies JOIN files ON key = file WHERE ${ofItems}`,
    JSON.stringify(items),
  );
  project.database.transaction(() => {
    for (const location of files) {
      project.database.run("UPDATE files SET size = NULL WHERE location IN (?, ?)", location, diskPathOf(location));
    }
  });
  return files.length > 0;
}
