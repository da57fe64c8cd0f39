import { type DocumentPlace, pagesOf, readDocument } from "../content/documents.ts";
import { sourceTextOf } from "../content/outline-text.ts";
import type { TextOutline } from "../content/source-text.ts";
import { fileProblem } from "../sources/open-file.ts";
import { readablePages } from "./excerpts.ts";

export interface BookWanted {
  /** A catalogue record that has no file has none. */
  place?: DocumentPlace;
  /** Pages of which only the counts are known become lists of words. */
  asLists?: boolean;
}

/** A book of which any page can be read at once. It can be sent to a job without copying the text. */
export interface OpenBook extends TextOutline {
  /** The path of a plain text, or else the text itself in memory that threads share. */
  source: string | Uint8Array;
}

export default async function openBook({ place, asLists }: BookWanted): Promise<OpenBook | { problem: string }> {
  if (!place) return { starts: Uint32Array.of(0), isDivided: false, isPlain: false, source: new Uint8Array() };
  try {
    const document = await readDocument(place, { textOnly: true });
    if (asLists) {
      const counted = pagesOf(document).map(({ text }) => text);
      document.pages = readablePages(counted, true).map((text) => ({ text }));
    }
    const { read, ...outline } = sourceTextOf(document, place.location);
    if (outline.isPlain) return { ...outline, source: place.location };
    const source = new Uint8Array(new SharedArrayBuffer(outline.starts.at(-1) as number));
    source.set(read(0, source.length));
    return { ...outline, source };
  } catch (error) {
    return { problem: fileProblem(error) };
  }
}
