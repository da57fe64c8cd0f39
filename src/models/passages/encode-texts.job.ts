import { closeSync, openSync, writeFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { countTextPages, pagedText } from "../../content/paged-text.ts";
import type { Digested, TextPlace } from "../../content/text-batches.ts";
import { digestTexts } from "../../content/text-batches.ts";
import { encodeText } from "./encoded-text.ts";

export interface EncodedPlace {
  pages: number;
  start: number;
  length: number;
  checksum: number;
}

/** Encodes some texts into a new file at `path`, and says where each lies in it. */
export default async function encodeTexts({
  batch,
  path,
}: {
  batch: TextPlace[];
  path: string;
}): Promise<Digested<EncodedPlace>> {
  const file = openSync(path, "w");
  let end = 0;
  try {
    return await digestTexts(batch, (document) => {
      const text = pagedText(document);
      const encoded = encodeText(text);
      writeFileSync(file, encoded);
      end += encoded.length;
      return {
        pages: countTextPages(text),
        start: end - encoded.length,
        length: encoded.length,
        checksum: crc32(encoded),
      };
    });
  } finally {
    closeSync(file);
  }
}
