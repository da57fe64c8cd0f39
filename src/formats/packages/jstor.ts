import { decodeHTML } from "entities/decode";
import { GleanerError } from "../../basics/errors.ts";
import { decodeText } from "../decode-text.ts";
import type { Document, FormatInput } from "../format.ts";
import { textOf } from "../table/row-values.ts";

/** The OCR in JSTOR's Data for Research. Its pages are marked as in XML, but < and & stand bare in the text. */
export async function* readJstorText(input: FormatInput): AsyncGenerator<Document> {
  const [, ...pages] = decodeText(await input.bytes()).split(/<page\b[^<>]{0,200}>/);
  if (!/<\/(?:plain_text|body)>\s*$/.test(pages.at(-1)?.slice(-200) ?? ""))
    throw new GleanerError("it is cut short, or has no pages");
  const plain = (page: string): string =>
    decodeHTML(page.split(/<\/(?:page|plain_text|body)>/, 1)[0], 1)
      .replace(/\r\n?/g, "\n")
      .trim();
  yield { record: {}, pages: pages.map((page) => ({ text: plain(page) })) };
}

/** Its count of each word, which is all that it gives of a work in copyright. */
export async function* readJstorWords(input: FormatInput): AsyncGenerator<Document> {
  const lines = decodeText(await input.bytes()).matchAll(/^(\S+)\t(\d+)\s*?$/gm);
  const utf8 = textOf(Object.fromEntries([...lines].map(([, word, count]) => [word, Number(count)])));
  yield { id: input.name.replace(/-ngrams?1\.txt$/i, ""), record: {}, utf8, wordsOnly: true };
}
