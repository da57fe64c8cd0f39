import type { CatalogueRecord } from "../format.ts";
import { recordOf } from "./record.ts";

/** The names that Project Gutenberg and its mirrors give the files of a book, less their extensions. */
export function gutenbergNames(number: string): { aliases: string[]; link: string } {
  const endings = { pg: ["", "-images", "-images-3", "-h", ".txt.utf8"], "": ["-0", "-8", "-h", "-pdf", ".txt.utf-8"] };
  return {
    aliases: [
      ...Object.entries(endings).flatMap(([start, ends]) => ends.map((end) => start + number + end)),
      `pg${number}_text`,
      `pg${number}_raw`,
    ],
    link: `https://www.gutenberg.org/ebooks/${number}`,
  };
}

/** What the lines above an e-text say of it. Its release date is not the book's, so only an original publication gives a year. */
export function describeGutenbergText(start: string): CatalogueRecord {
  const [header] = start.split(/\*{3} ?START OF/, 1);
  const value = (label: string): string | undefined =>
    new RegExp(`^${label}: (.*(?:\\r?\\n {2,}\\S.*)*)`, "im").exec(header)?.[1];
  const number = /\[e(?:Book|text) #(\d+)\]/i.exec(header)?.[1];
  return recordOf({
    title: value("Title"),
    authors: value("Authors?"),
    dates: value("Original publication"),
    languages: value("Language"),
    links: number && gutenbergNames(number).link,
  });
}
