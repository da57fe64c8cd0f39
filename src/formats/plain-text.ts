import { isUtf8 } from "node:buffer";
import { GleanerError } from "../errors.ts";
import { decodeText } from "./decode-text.ts";
import type { Document, Format, FormatInput } from "./format.ts";

const INSPECTED_BYTES = 2048;
const MOST_CONTROL_SHARE = 0.05;

/** Takes any file that no other format knows, so it must come last in the list. */
export const plainText: Format = {
  name: "plain text",
  recognises: (): boolean => true,
  load: async () => readPlainText,
};

async function* readPlainText(input: FormatInput): AsyncGenerator<Document> {
  const bytes = await input.bytes();
  const utf8 = isUtf8(bytes) ? bytes : Buffer.from(decodeText(bytes));
  if (isBinary(utf8)) throw new GleanerError("it is binary, not text or any format that Gleaner reads");
  yield { record: {}, utf8 };
}

/** OCR holds a stray control character now and then; only other kinds of file are full of them. */
export function isBinary(utf8: Uint8Array): boolean {
  const inspected = Math.min(utf8.length, INSPECTED_BYTES);
  let controls = 0;
  for (let at = 0; at < inspected; at++) {
    const byte = utf8[at];
    if (byte < 9 || (byte > 13 && byte < 26)) controls++;
  }
  return controls > inspected * MOST_CONTROL_SHARE;
}
