import type { Document } from "../formats/format.ts";
import { divisions } from "../text/divide-text.ts";
import { utf8Of } from "./documents.ts";

/** A text in the pages that search hits and passages name: its own, or made ones if it has no page breaks. */
export interface PagedText {
  /** Lines end with a line feed alone, and a page of its own with a form feed. */
  utf8: Buffer;
  /** The byte at which each page starts, and last the text's length. */
  starts: number[];
  /** The pages were made by Gleaner. */
  isDivided: boolean;
}

const NEWLINE = 10;
const FORM_FEED = 12;
const RETURN = 13;
/** No printed page holds so much, so breaks that are rarer than this are not page breaks. */
const MOST_BYTES_PER_PAGE = 100_000;

export function pagedText(document: Document): PagedText {
  const utf8 = withPlainLineEnds(utf8Of(document));
  const own = [0];
  for (let at = utf8.indexOf(FORM_FEED); at >= 0; at = utf8.indexOf(FORM_FEED, at + 1)) own.push(at + 1);
  const pages = own.length;
  own.push(utf8.length);
  const isScanned = document.pages?.some(({ image, layout, hasLayout }) => image || layout || hasLayout);
  const hasPages = isScanned || document.wordsOnly || (pages > 1 && utf8.length / pages <= MOST_BYTES_PER_PAGE);
  const starts = hasPages ? own : own.flatMap((start, at) => [start, ...divisions(utf8, start, own[at + 1] ?? start)]);
  return { utf8, starts, isDivided: starts.length > own.length };
}

export function countTextPages({ starts }: PagedText): number {
  return starts.length - 1;
}

/** The text of a page, counted from 1, without the line end that closes it. */
export function textOfPage({ utf8, starts }: PagedText, number: number): string {
  const start = starts[number - 1];
  let end = starts[number];
  if (end > start && utf8[end - 1] === FORM_FEED) end--;
  if (end > start && utf8[end - 1] === NEWLINE) end--;
  return utf8.toString("utf8", start, end);
}

function withPlainLineEnds(given: Uint8Array): Buffer {
  const hasMark = given[0] === 0xef && given[1] === 0xbb && given[2] === 0xbf;
  const utf8 = Buffer.from(given.buffer, given.byteOffset, given.length).subarray(hasMark ? 3 : 0);
  if (!utf8.includes(RETURN)) return utf8;
  const plain = Buffer.allocUnsafe(utf8.length);
  let length = 0;
  for (let at = 0; at < utf8.length; at++) {
    if (utf8[at] !== RETURN) plain[length++] = utf8[at];
    else if (utf8[at + 1] !== NEWLINE) plain[length++] = NEWLINE;
  }
  return plain.subarray(0, length);
}
