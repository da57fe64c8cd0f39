import { type DocumentPlace, pagesOf, readDocument } from "../../catalogue/documents.ts";
import { fileProblem } from "../../sources/open-file.ts";
import { type Glance, glanceAt, readablePages } from "./excerpts.ts";

export interface BookWanted {
  /** A catalogue record that has no file has none. */
  place?: DocumentPlace;
  wordsOnly: boolean;
  model?: string;
  /** Whether to give the pages too. */
  whole?: boolean;
}

let lastModel: { json: string; saved: unknown } | undefined;

export default async function readBook({
  place,
  wordsOnly,
  model,
  whole,
}: BookWanted): Promise<{ glance: Glance; pages: string[] } | { problem: string }> {
  let pages: string[];
  try {
    pages = place ? pagesOf(await readDocument(place, { textOnly: true })).map(({ text }) => text) : [];
  } catch (error) {
    return { problem: fileProblem(error) };
  }
  if (model && lastModel?.json !== model) lastModel = { json: model, saved: JSON.parse(model) };
  return {
    glance: glanceAt(pages, wordsOnly, model && lastModel?.saved),
    pages: whole ? readablePages(pages, wordsOnly) : [],
  };
}
