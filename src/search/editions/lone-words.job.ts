import { utf8Of } from "../../content/documents.ts";
import { type Digested, digestTexts, type TextPlace } from "../../content/text-batches.ts";
import { loneWords } from "./lone-words.ts";

export default function readLoneWords(batch: TextPlace[]): Promise<Digested<Uint32Array>> {
  return digestTexts(batch, (document) => loneWords(utf8Of(document)));
}
