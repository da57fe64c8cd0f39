import type { Document } from "../../formats/format.ts";
import { fileAt } from "../../sources/walk.ts";
import { type ReadOptions, readPageFile } from "./page-file.ts";

const TEXT_OF_WORK = /(?<=[/\\])(?:ocr|ngrams?[123])([/\\][^/\\]+?)(?:-ngrams?[123])?\.txt$/i;

/** Where JSTOR's Data for Research would keep the record of a text: `metadata/X.xml` for `ocr/X.txt`. */
export function jstorRecordOf(location: string): string | undefined {
  return TEXT_OF_WORK.test(location) ? location.replace(TEXT_OF_WORK, "metadata$1.xml") : undefined;
}

export async function withJstorRecord(document: Document, location: string, options: ReadOptions): Promise<Document> {
  const file = await fileAt(jstorRecordOf(location) ?? location);
  const described = file && (await readPageFile(file.location, options));
  return described ? { ...document, record: { ...document.record, ...described.record } } : document;
}
