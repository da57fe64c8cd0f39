import { type DocumentPlace, pagesOf, readDocument } from "../content/documents.ts";
import type { WordWeights } from "../models/method.ts";
import { fileProblem } from "../sources/open-file.ts";
import { type BookPreview, previewOf, readablePages } from "./excerpts.ts";

export interface BookWanted {
  /** A catalogue record that has no file has none. */
  place?: DocumentPlace;
  wordsOnly: boolean;
  model?: WordWeights;
  /** Whether to give the pages too. */
  whole?: boolean;
}

export default async function readBook({
  place,
  wordsOnly,
  model,
  whole,
}: BookWanted): Promise<{ preview: BookPreview; pages: string[] } | { problem: string }> {
  let pages: string[];
  try {
    pages = place ? pagesOf(await readDocument(place, { textOnly: true })).map(({ text }) => text) : [];
  } catch (error) {
    return { problem: fileProblem(error) };
  }
  return {
    preview: previewOf(pages, wordsOnly, model),
    pages: whole ? readablePages(pages, wordsOnly) : [],
  };
}
