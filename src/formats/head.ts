import { isWide } from "./decode-text.ts";

const XML_ASIDE = /\s*(?:<\?[\s\S]*?\?>|<!--[\s\S]*?-->|<!DOCTYPE[^[>]*(?:\[[\s\S]*?\]\s*)?>)/iy;
const XML_ELEMENT = /\s*<(?:[\w.-]+:)?([A-Za-z][\w.-]*)(?:[\s/>]|$)/y;

/** A volume's id, access, rights and record number, and the separator between them, in one of the first lines. */
export const HATHIFILE_ROW = /^(?:.+[\r\n]+){0,8}?"?\w+\.[^\s";]+"?([\t,;])"?(?:allow|deny)"?\1"?[\w.-]+"?\1"?\d/;

/** What the start of a file shows, worked out once for all the formats that ask. */
interface Opening {
  /** Without a byte-order mark or leading space. Only its ASCII is reliable. */
  text: string;
  /** The first element's name without prefix, in lower case. Empty if the file begins as XML but shows none. */
  root?: string;
}

let last: { head: Buffer; opening: Opening } | undefined;

export function openingOf(head: Buffer): Opening {
  if (last?.head !== head) {
    const latin1 = head.toString("latin1");
    const text = (isWide(head) ? latin1.replaceAll("\0", "").slice(2) : latin1.replace(/^\xEF\xBB\xBF/, ""))
      .replaceAll("\xC2\xA0", " ")
      .trimStart();
    last = { head, opening: { text, root: text[0] === "<" ? rootOf(text) : undefined } };
  }
  return last.opening;
}

function rootOf(text: string): string | undefined {
  let start = 0;
  for (XML_ASIDE.lastIndex = 0; XML_ASIDE.test(text); ) start = XML_ASIDE.lastIndex;
  XML_ELEMENT.lastIndex = start;
  // A long internal subset can push the root out of sight, but the document type names it too.
  const name = XML_ELEMENT.exec(text)?.[1] ?? /<!DOCTYPE\s+(?:\w+:)?([\w.-]+)/i.exec(text)?.[1];
  return name?.toLowerCase() ?? (text.startsWith("<?xml") ? "" : undefined);
}
