import { GleanerError } from "../basics/errors.ts";
import { isWide, toUtf8 } from "./decode-text.ts";
import type { Document, Format, FormatInput } from "./format.ts";

const INSPECTED_BYTES = 2048;
const MOST_CONTROL_SHARE = 0.04;

/** Takes any file that no other format knows, so it must come last in the list. */
export const plainText: Format = {
  name: "plain text",
  recognises: (): boolean => true,
  load: async () => readPlainText,
};

async function* readPlainText(input: FormatInput): AsyncGenerator<Document> {
  const bytes = await input.bytes();
  if (isBinary(bytes)) {
    throw new GleanerError("it is binary, not text or any format that Gleaner reads; if it is text, save it as UTF-8");
  }
  yield { record: {}, utf8: toUtf8(bytes) };
}

/** OCR holds a stray control character now and then; only other kinds of file are full of them. */
export function isBinary(bytes: Buffer): boolean {
  if (isWide(bytes)) return false;
  const inspected = Math.min(bytes.length, INSPECTED_BYTES);
  let controls = 0;
  for (let at = 0; at < inspected; at++) {
    const byte = bytes[at];
    if (byte < 9 || (byte > 13 && byte < 26)) controls++;
  }
  return controls > inspected * MOST_CONTROL_SHARE;
}
