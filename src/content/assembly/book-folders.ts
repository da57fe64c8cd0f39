import { folderOf, nameOf, withoutCompression } from "../../sources/location.ts";

/** The kinds of file that can be a page, best first among those of one name. */
export const TEXT_FILES = [/\.(?:xml|alto)$/i, /\.(?:hocr|x?html?)$/i, /\.txt$/i, /\.pdf$/i];
export const IMAGE_FILES = [/\.(?:jp2|j2k|jpx)$/i, /\.tiff?$/i, /\.(?:png|jpe?g|webp)$/i];

const NO_PAGE = /^(?:readme|licen[cs]e|checksums?|manifest)\b/i;
/** A folder that only sorts a book's files by kind, or holds one page of a newspaper. */
const PART_OF_BOOK =
  /^(?:alto|page|pagexml|pages|ocr|hocr|xml|txt|text|images?|img|scans|jp2|jpe?g|tiff?|png|seq-\d+)$/i;
/** As in Chronicling America's bulk downloads: sn83030213/1865/04/15/ed-1/seq-1/ocr.xml. */
const NEWSPAPER_ISSUE = /([a-z]{0,3}\d{8,10})[/\\]+(\d{4})[/\\-](\d\d)[/\\-](\d\d)[/\\]ed-(\d+)[/\\]$/;

export function isPageFile(location: string): boolean {
  const name = withoutCompression(nameOf(location));
  return [...TEXT_FILES, ...IMAGE_FILES].some((kind) => kind.test(name)) && !NO_PAGE.test(name);
}

/** Every BagIt bag keeps its files in `data`, so the bag's own name says more. */
export function namingFolder(folder: string): string {
  return nameOf(folder) === "data" && folderOf(folder).length < folder.length ? folderOf(folder) : folder;
}

export function isPartOfBook(folder: string): boolean {
  return PART_OF_BOOK.test(nameOf(folder));
}

/** The folder of the book that a page file belongs to. None if that would lie outside all of `roots`. */
export function bookFolderOf(location: string, roots: ReadonlySet<string>): string | undefined {
  const isWithin = (folder: string): boolean =>
    roots.has(folder) || (folderOf(folder).length < folder.length && isWithin(folderOf(folder)));
  const folder = folderOf(location);
  return (isPartOfBook(folder) ? [folderOf(folder), folder] : [folder]).find(isWithin);
}

export function newspaperIssueIn(folder: string): { lccn: string; date: string; edition: string } | undefined {
  const [, lccn, year, month, day, edition] = NEWSPAPER_ISSUE.exec(folder) ?? [];
  return lccn ? { lccn, date: `${year}-${month}-${day}`, edition } : undefined;
}
