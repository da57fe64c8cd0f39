import { unescape as unescapeLink } from "node:querystring";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { decodeText } from "../../formats/decode-text.ts";
import type { Document, Format, FormatInput } from "../../formats/format.ts";
import { type JsonObject, object } from "../../formats/json/values.ts";
import { formatOf, inputOf } from "../../formats/read-documents.ts";
import { bufferBytes, HEAD_BYTES, storedContent } from "../../sources/archives/bytes.ts";
import { compressionOf, decompressed } from "../../sources/archives/compression.ts";
import { withoutCompression } from "../../sources/location.ts";
import type { Reply } from "../../sources/remote/request.ts";
import { garbled, WebError } from "../../sources/remote/web-error.ts";
import type { ReadOptions } from "../assembly/page-file.ts";

/** A reply whose format is known. */
export interface Opened extends Reply {
  name: string;
  format: Format;
}

/** What people see at an address, rather than what programs get. */
export class WebPage extends WebError {}

export async function openReply({ bytes: packed, address }: Reply): Promise<Opened> {
  if (packed.length === 0) throw garbled("the server sent an empty reply");
  const unpacked = compressionOf(packed) && Readable.from(decompressed(storedContent(bufferBytes(packed))));
  const bytes = unpacked ? await buffer(unpacked) : packed;
  const name = withoutCompression(unescapeLink(address.replace(/\/*(?:\?.*)?$/, "").replace(/.*\//, "")));
  const format = formatOf(bytes.subarray(0, HEAD_BYTES), name);
  // A log-in form or an error page must not pass for a book.
  if (format.name === "HTML" && !/\.x?html?$/i.test(name)) {
    throw new WebPage("it is a web page; give the address of its IIIF manifest, or of an OAI-PMH repository");
  }
  return { bytes, address, name, format };
}

export function jsonOf({ bytes, format }: Opened): JsonObject | undefined {
  if (format.name !== "JSON" && !/^\s*\{\s*\}\s*$/.test(bytes.toString("latin1", 0, 20))) return undefined;
  try {
    return object(JSON.parse(decodeText(bytes)));
  } catch {
    throw garbled("its JSON is cut short or malformed");
  }
}

export function inputFrom({ bytes, name, address }: Opened, { textOnly, onFault }: ReadOptions = {}): FormatInput {
  return { ...inputOf(bytes, name, address), textOnly, onFault };
}

export async function documentsIn(opened: Opened, options: ReadOptions = {}): Promise<Document[]> {
  return all((await opened.format.load())(inputFrom(opened, options)));
}

export async function all(documents: AsyncIterable<Document>): Promise<Document[]> {
  return Readable.from(documents).toArray();
}

export function isItem({ pages, utf8 }: Document): boolean {
  return Boolean(pages ?? utf8);
}
