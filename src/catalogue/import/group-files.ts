import { mets } from "../../formats/formats.ts";
import { openingOf } from "../../formats/head.ts";
import { formatOf } from "../../formats/read-documents.ts";
import { folderOf, nameOf } from "../../sources/location.ts";
import { peek } from "../../sources/open-file.ts";
import type { SourceFile } from "../../sources/walk.ts";
import { bookFolderOf, isPageFile, newspaperIssueIn } from "../assembly/book-folders.ts";
import { isOcrFormat, scansBeside } from "../assembly/scan-beside.ts";

/** The entry that each claimed file is read through. A batch's list or a reel's test target has none. */
export type Claims = Map<string, SourceFile | undefined>;

const MARKUP = /\.(?:xml|mets|alto|hocr|x?html?)(?:\.(?:gz|bz2))?$/i;

/**
 * Replaces the files of each METS item, newspaper issue or book folder by one entry, where the first of them stood.
 * `roots` are the folders that were asked for, each with its final slash.
 */
export async function groupFiles(
  files: SourceFile[],
  roots: readonly string[],
  bookPerFolder: boolean,
): Promise<SourceFile[]> {
  const groupOf: Claims = new Map();
  const present = new Map(files.map((file) => [file.location, file]));
  // METS files come first by these guesses, and spare a look into all the files that they claim.
  const likelihood = ({ location, size }: SourceFile): number => (/mets/i.test(nameOf(location)) ? 0 : size);
  const markup = files
    .filter(({ location, problem }) => !problem && MARKUP.test(location))
    .map((file) => ({ file, rank: likelihood(file) }));
  const transcriptions: SourceFile[] = [];
  const packages: SourceFile[] = [];
  for (const { file } of markup.sort((one, other) => one.rank - other.rank)) {
    const head = groupOf.has(file.location) ? undefined : await peek(file.location);
    if (!head?.length) continue;
    const format = formatOf(head, nameOf(file.location));
    if (isOcrFormat(format)) transcriptions.push(file);
    else if (openingOf(head).root === "batch" && head.includes("ndnp")) groupOf.set(file.location, undefined);
    else if (format === mets) {
      await (await import("./group-mets.ts")).claimMetsFiles(file, present, groupOf);
      packages.push(file);
    }
  }
  if (packages.length > 0) (await import("./group-mets.ts")).claimCompanions(packages, files, groupOf);
  claimBookFolders(files, roots, bookPerFolder, groupOf);
  for (const file of transcriptions.filter(({ location }) => !groupOf.has(location))) {
    const scan = scansBeside(file.location)
      .map((location) => present.get(location))
      .find(Boolean);
    if (!scan || groupOf.has(scan.location)) continue;
    const pair = including({ ...file }, scan);
    groupOf.set(file.location, pair).set(scan.location, pair);
  }
  if (groupOf.size === 0) return files;
  return [
    ...new Set(files.flatMap((file) => (groupOf.has(file.location) ? (groupOf.get(file.location) ?? []) : file))),
  ];
}

/** A group counts as changed when any of its files is added, removed or changed. */
export function including(group: SourceFile, file: SourceFile): SourceFile {
  group.size += file.size + 1;
  group.modified = Math.max(group.modified, file.modified);
  return group;
}

function claimBookFolders(files: SourceFile[], roots: readonly string[], all: boolean, groupOf: Claims): void {
  const books = new Map<string, SourceFile>();
  for (const file of files) {
    const { location } = file;
    if (!(all || location.includes("seq-")) || groupOf.has(location) || file.problem || !isPageFile(location)) continue;
    // A file that was named on its own brings no neighbours with it.
    const root = roots.find((folder) => location.startsWith(folder));
    const folder = root && bookFolderOf(location, root);
    if (!folder || !(all || (folder !== folderOf(location) && newspaperIssueIn(folder)))) continue;
    const book = books.get(folder) ?? { location: folder, size: 0, modified: 0 };
    books.set(folder, book);
    groupOf.set(location, including(book, file));
  }
}
