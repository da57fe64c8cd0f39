import { pagedText, textOfPage } from "../../../content/paged-text.ts";
import type { Digested, TextPlace } from "../../../content/text-batches.ts";
import { digestTexts } from "../../../content/text-batches.ts";
import type { VerseInText } from "./find-verse-lines.ts";
import { findVerseInText } from "./find-verse-lines.ts";

export interface VerseWanted {
  batch: TextPlace[];
  threshold: number;
  withWords: boolean;
}

export default function findVerseInTexts({
  batch,
  threshold,
  withWords,
}: VerseWanted): Promise<Digested<VerseInText & { words: string[] }>> {
  return digestTexts(batch, (document) => {
    const text = pagedText(document);
    const found = findVerseInText(text, threshold);
    const words = withWords ? found.poems.map(({ page, start, end }) => textOfPage(text, page).slice(start, end)) : [];
    return { ...found, words };
  });
}
