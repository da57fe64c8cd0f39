import type { Document, FormatInput, Page } from "../../formats/format.ts";
import { formatOf } from "../../formats/read-documents.ts";
import { nameOf } from "../../sources/location.ts";
import { fileProblem, openFile } from "../../sources/open-file.ts";
import type { WebAccess } from "../../sources/remote/access.ts";

export type ReadOptions = Pick<FormatInput, "textOnly" | "onlyPage" | "onFault" | "columns"> & { web?: WebAccess };

/** A file that is part of an item. A fault in it is reported, and costs only that part. */
export async function readPageFile(
  location: string,
  { textOnly, onFault }: ReadOptions,
): Promise<Document | undefined> {
  const file = openFile(location);
  try {
    const head = await file.head();
    // A blank page often has an empty text file.
    if (head.length === 0 && /\.txt$/i.test(file.name)) return { record: {}, pages: [{ text: "" }] };
    for await (const document of (await formatOf(head, file.name).load())({ ...file, textOnly })) return document;
  } catch (error) {
    onFault?.(`${nameOf(location)}: ${fileProblem(error)}`);
  }
  return undefined;
}

export function pagesOf({ utf8, pages = [] }: Document): Page[] {
  if (!utf8) return pages;
  return new TextDecoder()
    .decode(utf8)
    .replace(/\r\n?/g, "\n")
    .split("\f")
    .map((text) => ({ text }));
}

/** The pages of a page file. Tesseract and pdftotext end even a single page with a form feed. */
export function ownPages(document: Document): Page[] {
  const pages = pagesOf(document);
  return document.utf8 && pages.length > 1 && pages.at(-1)?.text.trim() === "" ? pages.slice(0, -1) : pages;
}
