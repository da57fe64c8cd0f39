import { folderOf, nameOf } from "../../sources/location.ts";

/** The kinds of file that can be a page, best first among those of one name. */
export const TEXT_FILES = [/\.(?:xml|alto)$/i, /\.(?:hocr|x?html?)$/i, /\.txt$/i, /\.pdf$/i];
export const IMAGE_FILES = [/\.(?:jp2|j2k|jpx)$/i, /\.tiff?$/i, /\.(?:png|jpe?g|webp)$/i];

const NO_PAGE = /^(?:readme|licen[cs]e|checksums?|manifest)\b/i;
/** A folder that only sorts a book's files by kind, or holds one page of a newspaper. */
const PART_OF_BOOK =
  /^(?:alto|page|pagexml|pages|ocr|hocr|xml|txt|text|images?|img|scans|jp2|jpe?g|tiff?|png|seq-\d+)$/i;
/** As in Chronicling America's bulk downloads: sn83030213/1865/04/15/ed-1/seq-1/ocr.xml. */
const NEWSPAPER_ISSUE = /([a-z]{0,3}\d{8,10})[/\\]+(\d{4})[/\\-](\d\d)[/\\-](\d\d)[/\\]ed-(\d+)[/\\]$/;

export function withoutCompression(location: string): string {
  return location.replace(/\.(?:gz|bz2)$/i, "");
}

export function isPageFile(location: string): boolean {
  const name = withoutCompression(nameOf(location));
  return [...TEXT_FILES, ...IMAGE_FILES].some((kind) => kind.test(name)) && !NO_PAGE.test(name);
}

export function isPartOfBook(folder: string): boolean {
  return PART_OF_BOOK.test(nameOf(folder));
}

/** The folder of the book that a page file belongs to. It never lies above `root`. */
export function bookFolderOf(location: string, root: string): string {
  const folder = folderOf(location);
  return isPartOfBook(folder) && folder.length > root.length ? folderOf(folder) : folder;
}

export function newspaperIssueIn(folder: string): { lccn: string; date: string; edition: string } | undefined {
  const [, lccn, year, month, day, edition] = NEWSPAPER_ISSUE.exec(folder) ?? [];
  return lccn ? { lccn, date: `${year}-${month}-${day}`, edition } : undefined;
}
