import { sourcePage } from "../content/source-text.ts";
import type { WordWeights } from "../models/method.ts";
import { textOfBook } from "./book-text.ts";
import { type BookPreview, previewOf } from "./excerpts.ts";
import type { OpenBook } from "./open-book.job.ts";

/** Of a longer book, evenly spaced pages are looked at that come to about so much. It is more than the Bible has. */
const MOST_BYTES = 8_000_000;

export default function previewBook({
  book,
  wordsOnly,
  model,
}: {
  book: OpenBook;
  wordsOnly: boolean;
  model?: WordWeights;
}): BookPreview {
  const text = textOfBook(book);
  const step = Math.ceil((book.starts.at(-1) as number) / MOST_BYTES) || 1;
  const pages = Array.from({ length: book.starts.length - 1 }, (_, at) => (at % step ? "" : sourcePage(text, at + 1)));
  return previewOf(pages, wordsOnly, model);
}
