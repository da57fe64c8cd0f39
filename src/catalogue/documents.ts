import { GleanerError } from "../errors.ts";
import type { Document, Format, Page } from "../formats/format.ts";
import { formats } from "../formats/formats.ts";
import { type OpenFile, openFile } from "../sources/open-file.ts";

const HEAD_BYTES = 4096;

/** Where an item's content lies. It can be sent to a job. */
export interface DocumentPlace {
  location: string;
  part: number;
}

export async function formatOf(file: OpenFile): Promise<Format> {
  const head = (await file.bytes()).subarray(0, HEAD_BYTES);
  if (head.length === 0) throw new GleanerError("it is empty");
  return formats.find((format) => format.recognises(head, file.name)) as Format;
}

export async function* readDocuments(location: string): AsyncGenerator<Document> {
  const file = openFile(location);
  yield* (await (await formatOf(file)).load())(file);
}

export async function readDocument({ location, part }: DocumentPlace): Promise<Document> {
  let at = 0;
  for await (const document of readDocuments(location)) if (at++ === part) return document;
  throw new GleanerError("it no longer holds this item");
}

/** A document's whole text, with a form feed between pages. */
export function utf8Of({ utf8, pages = [] }: Document): Uint8Array {
  return utf8 ?? Buffer.from(pages.map(({ text }) => text).join("\n\f"));
}

export function pagesOf({ utf8, pages = [] }: Document): Page[] {
  if (!utf8) return pages;
  return new TextDecoder()
    .decode(utf8)
    .replace(/\r\n?/g, "\n")
    .split("\f")
    .map((text) => ({ text }));
}
