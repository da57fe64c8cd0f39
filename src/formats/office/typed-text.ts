import type { Document } from "../format.ts";

/** A word processor's text, in which each paragraph is a line and each page break that was typed is a form feed. */
export function typedDocument(text: string): Document {
  const pages = text.replace(/\r\n?/g, "\n").replaceAll("\u00ad", "").trim().split("\f");
  return { record: {}, pages: pages.map((page) => ({ text: page.replace(/^\n+/, "").trimEnd() })) };
}
