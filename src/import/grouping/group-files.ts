import { bookFolderOf, isPageFile, newspaperIssueIn } from "../../content/assembly/book-folders.ts";
import { isOcrFormat, scansBeside } from "../../content/assembly/scan-beside.ts";
import { didl, mets } from "../../formats/formats.ts";
import { openingOf } from "../../formats/head.ts";
import { formatOf } from "../../formats/read-documents.ts";
import { folderOf, nameOf, withoutCompression } from "../../sources/location.ts";
import { peek } from "../../sources/open-file.ts";
import { speller } from "../../sources/spelling.ts";
import type { SourceFile } from "../../sources/walk.ts";
import { type Claims, including } from "./claims.ts";
import { claimBagFiles } from "./group-bags.ts";
import { claimArchiveDownloads, claimJstorFiles } from "./group-downloads.ts";

const MARKUP = /\.(?:xml|mets|alto|hocr|x?html?)$/i;

/**
 * Replaces the files of each METS item, newspaper issue or book folder by one entry, where the first of them stood.
 * `roots` are the folders that were asked for, each with its final slash.
 */
export async function groupFiles(
  files: SourceFile[],
  roots: ReadonlySet<string>,
  bookPerFolder: boolean,
): Promise<SourceFile[]> {
  const claims: Claims = new Map();
  const present = new Map(files.map((file) => [file.location, file]));
  const lacking = await claimBagFiles(present, claims);
  claimJstorFiles(present, claims);
  // The outermost METS files come first by these guesses, and spare a look into all the files that they claim.
  const markup = files
    .filter(({ location, problem }) => !problem && MARKUP.test(withoutCompression(location)))
    .map((file) => ({
      file,
      depth: folderOf(file.location).length,
      size: /mets/i.test(nameOf(file.location)) ? 0 : file.size,
    }))
    .sort((one, other) => one.depth - other.depth || one.size - other.size);
  const transcriptions: SourceFile[] = [];
  const packages: SourceFile[] = [];
  let spell: ((path: string) => string) | undefined;
  for (const { file } of markup) {
    const head = claims.has(file.location) ? undefined : await peek(file.location);
    if (!head?.length) continue;
    const format = formatOf(head, nameOf(file.location));
    if (isOcrFormat(format)) transcriptions.push(file);
    else if (openingOf(head).root === "batch" && head.includes("ndnp")) claims.set(file.location, undefined);
    else if (format === mets || format === didl) {
      spell ??= speller(present.keys());
      await (await import("./group-mets.ts")).claimMetsFiles(file, format === didl, present, spell, claims);
      packages.push(file);
    }
  }
  if (packages.length > 0) await (await import("./group-mets.ts")).claimCompanions(packages, files, claims);
  claimArchiveDownloads(present, claims);
  claimBookFolders(files, roots, bookPerFolder, claims);
  for (const file of transcriptions.filter(({ location }) => !claims.has(location))) {
    const scan = scansBeside(file.location)
      .map((location) => present.get(location))
      .find(Boolean);
    if (!scan || claims.has(scan.location)) continue;
    const pair = including({ ...file }, scan);
    claims.set(file.location, pair).set(scan.location, pair);
  }
  if (claims.size === 0) return files;
  const entries = files.flatMap((file) => (claims.has(file.location) ? (claims.get(file.location) ?? []) : file));
  return [...new Set(entries), ...lacking];
}

function claimBookFolders(files: SourceFile[], roots: ReadonlySet<string>, all: boolean, claims: Claims): void {
  const books = new Map<string, SourceFile>();
  for (const file of files) {
    const { location } = file;
    if (!(all || location.includes("seq-")) || claims.has(location) || file.problem || !isPageFile(location)) continue;
    // A file that was named on its own brings no neighbours with it.
    const folder = bookFolderOf(location, roots);
    if (!folder || !(all || (folder !== folderOf(location) && newspaperIssueIn(folder)))) continue;
    const book = books.get(folder) ?? { location: folder, size: 0, modified: 0 };
    books.set(folder, book);
    claims.set(location, including(book, file));
  }
}
