import { readDocuments, utf8Of } from "../../catalogue/documents.ts";
import { fileProblem } from "../../sources/open-file.ts";
import { noteTokens } from "./repeats.ts";
import { tokenHashes } from "./tokens.ts";
import { countWordsAndPairs } from "./word-pairs.ts";

export interface BookFile {
  location: string;
  books: { unit: number; part: number; wordsOnly: number }[];
}

export interface Reading {
  counted: { unit: number; counts: Uint8Array }[];
  unreadable: { location: string; problem: string }[];
}

/** The first pass over the collection notes which tokens repeat; the second counts features. */
export default async function readBooks(input: {
  pass: "note" | "count";
  files: BookFile[];
  repeats: Int32Array;
}): Promise<Reading> {
  const reading: Reading = { counted: [], unreadable: [] };
  for (const { location, books } of input.files) {
    const waiting = new Map(books.map((book) => [book.part, book]));
    try {
      let part = 0;
      for await (const document of readDocuments(location)) {
        const book = waiting.get(part);
        waiting.delete(part++);
        if (!book) continue;
        const tokens = tokenHashes(utf8Of(document));
        if (input.pass === "note") noteTokens(input.repeats, tokens);
        else reading.counted.push({ unit: book.unit, counts: countWordsAndPairs(tokens, input.repeats, !book.wordsOnly) });
        if (waiting.size === 0) break;
      }
      if (waiting.size > 0) reading.unreadable.push({ location, problem: "it no longer holds all its items" });
    } catch (error) {
      reading.unreadable.push({ location, problem: fileProblem(error) });
    }
  }
  return reading;
}
