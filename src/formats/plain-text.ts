import { GleanerError } from "../basics/errors.ts";
import { isWide, toUtf8 } from "./decode-text.ts";
import type { Document, Format, FormatInput } from "./format.ts";
import { otherThanBook } from "./no-books.ts";

const INSPECTED_BYTES = 2048;
const HTML_ELEMENT =
  /^(?:p|div|span|pre|h[1-6]|section|article|main|table|ul|ol|center|font|blockquote|title|meta|a|b|i)$/i;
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
  const utf8 = toUtf8(bytes);
  const start = utf8
    .toString("utf8", 0, INSPECTED_BYTES)
    .replace(/^\uFEFF/, "")
    .trimStart();
  const other = otherThanBook(start);
  if (other) throw new GleanerError(`it is ${other}`);
  const root = /^(?:<!--[\s\S]*?-->\s*)?<([a-z][\w:.-]*)(?:\s[^<>]*)?>/i.exec(start)?.[1];
  if (root && /<\/[a-z][\w:.-]*>\s*$/i.test(utf8.toString("latin1", Math.max(0, utf8.length - 200)))) {
    if (!HTML_ELEMENT.test(root))
      throw new GleanerError(`it is markup that begins with <${root}>, of no kind that Gleaner reads`);
    return yield* (await import("./html/html.ts")).readHtml(input);
  }
  const isGutenberg = start.slice(0, 100).includes("Project Gutenberg");
  const record = isGutenberg
    ? (await import("./records/gutenberg.ts")).describeGutenbergText(utf8.toString("utf8", 0, 4000))
    : {};
  yield { record, utf8 };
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
