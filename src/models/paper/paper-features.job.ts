import { utf8Of } from "../../content/documents.ts";
import { type Digested, digestTexts, type TextPlace } from "../../content/text-batches.ts";
import { noteTokens } from "./repeats.ts";
import { tokenHashes } from "./tokens.ts";
import { countWordsAndPairs } from "./word-pairs.ts";

/** The first pass over the collection notes which tokens repeat; the second counts features. */
export default function readBatch(input: {
  pass: "note" | "count";
  batch: TextPlace[];
  repeats: Int32Array;
}): Promise<Digested<Uint8Array | null>> {
  return digestTexts(input.batch, (document, { wordsOnly }) => {
    const text = utf8Of(document);
    if (input.pass === "count") return countWordsAndPairs(tokenHashes(text), input.repeats, !wordsOnly);
    noteTokens(input.repeats, tokenHashes(text));
    return null;
  });
}
