import type { Document } from "../formats/format.ts";
import { fileBytes, HEAD_BYTES } from "../sources/archives/bytes.ts";
import { diskPathOf, isFolder, isWebLocation } from "../sources/location.ts";
import { utf8Of } from "./documents.ts";
import { pagedText } from "./paged-text.ts";
import { type SourceText, textInMemory } from "./source-text.ts";

const NEWLINE = 10;
const RETURN = 13;

/** The text of a document that has been read from `location`. */
export function sourceTextOf(document: Document, location: string): SourceText {
  const given = utf8Of(document);
  const utf8 = Buffer.from(given.buffer, given.byteOffset, given.length);
  const paged = pagedText({ ...document, utf8 });
  const starts = paged.utf8.length === utf8.length ? Uint32Array.from(paged.starts) : inSource(paged.starts, utf8);
  const isPlain = document.utf8 !== undefined && isFileOf(utf8, location);
  return textInMemory({ starts, isDivided: paged.isDivided, isPlain }, utf8);
}

function isFileOf(utf8: Buffer, location: string): boolean {
  if (isWebLocation(location) || isFolder(location) || diskPathOf(location) !== location) return false;
  const file = fileBytes(location);
  return file.size === utf8.length && file.read(0, HEAD_BYTES).equals(utf8.subarray(0, HEAD_BYTES));
}

/** Counts in the bytes that `pagedText` leaves out: a byte-order mark, and each return before a line feed. */
function inSource(starts: readonly number[], utf8: Buffer): Uint32Array {
  let leftOut = utf8.toString("hex", 0, 3) === "efbbbf" ? 3 : 0;
  let next = utf8.indexOf(RETURN);
  return Uint32Array.from(starts, (start) => {
    for (; next >= 0 && next < start + leftOut; next = utf8.indexOf(RETURN, next + 1)) {
      if (utf8[next + 1] === NEWLINE) leftOut++;
    }
    return start + leftOut;
  });
}
