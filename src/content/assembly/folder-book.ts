import { groupBy } from "../../basics/collections.ts";
import { idOfFile } from "../../catalogue/names.ts";
import type { CatalogueRecord, Document, Page } from "../../formats/format.ts";
import { folderOf, INSIDE, isFolder, nameOf, withoutCompression } from "../../sources/location.ts";
import { fileAt, locationsIn } from "../../sources/walk.ts";
import { IMAGE_FILES, isPageFile, isPartOfBook, namingFolder, newspaperIssueIn, TEXT_FILES } from "./book-folders.ts";
import { asNewspaperIssue } from "./newspaper-issue.ts";
import { ownPages, type ReadOptions, readPageFile } from "./page-file.ts";

/** Page 2 comes before page 10. */
const PAGE_ORDER = new Intl.Collator("en", { numeric: true });

/** One item from a folder of page files. Files of one name are one page; a record among them describes the book. */
export async function readFolderBook(folder: string, options: ReadOptions): Promise<Document> {
  const pages: Page[] = [];
  let record: CatalogueRecord = {};
  for (const [name, files] of await filesByPage(folder)) {
    const ranked = (kinds: RegExp[]): string[] =>
      kinds.flatMap((kind) => files.filter((file) => kind.test(withoutCompression(file))));
    const [scan] = ranked(IMAGE_FILES);
    let read: Document | undefined;
    for (const file of [...ranked(TEXT_FILES), ...(scan ? [scan] : [])]) read ??= await readPageFile(file, options);
    if (read && !read.pages && !read.utf8) record = { ...read.record, ...record };
    // A page that cannot be read keeps its place, so that the later ones keep their numbers.
    const own = read ? ownPages(read) : /\d/.test(name) ? [{ text: "" }] : [];
    if (scan && own.length === 1) own[0].image ??= { location: scan };
    for (const page of own) pages.push(page);
  }
  const named = (await fileAt(`${folderOf(folder)}bagit.txt`).catch(() => undefined)) ? namingFolder(folder) : folder;
  const id = named.endsWith(INSIDE) ? idOfFile(nameOf(named)) : nameOf(named).normalize("NFC");
  const issue = newspaperIssueIn(folder);
  return issue ? asNewspaperIssue({ record, pages }, issue.lccn, issue.date, issue.edition) : { id, record, pages };
}

async function filesByPage(folder: string): Promise<[name: string, files: string[]][]> {
  const entries = await locationsIn(folder);
  const inner = await Promise.all(entries.filter((entry) => isFolder(entry) && isPartOfBook(entry)).map(locationsIn));
  const files = [...entries, ...inner.flat()].filter((entry) => !isFolder(entry) && isPageFile(entry));
  return [...groupBy(files.sort(), pageNameOf)].sort(([one], [other]) => PAGE_ORDER.compare(one, other));
}

function pageNameOf(file: string): string {
  const holder = nameOf(folderOf(file));
  return holder.startsWith("seq-") ? holder : idOfFile(file).replace(/[._-](?:alto|page|hocr|ocr)$/i, "");
}
