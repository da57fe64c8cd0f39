import { FlowingText } from "../books/flowing-text.ts";
import { layingOut } from "../html/layout.ts";
import { htmlScanner } from "../html/scan.ts";

const OPENING = /^<(?:!doctype html|(?:html|body|article|section|div|p|h[1-6]|blockquote|pre)[\s>])/i;
/** Some corpora mark paragraphs with a bare <p>, and keep their own line breaks. */
const CLOSING = /<\/(?:html|body|article|section|div|p|h[1-6]|blockquote|pre)>/i;
const LESS_THAN = 0x3c;

/** Texts that were taken from web pages often keep their HTML. This gives what a browser would show of them. */
export function shownText(utf8: Buffer): Buffer {
  if (utf8[0] !== LESS_THAN) return utf8;
  const html = utf8.toString();
  if (!OPENING.test(html) || !CLOSING.test(html)) return utf8;
  const pages = html.split("\f").map((page) => {
    const flow = new FlowingText();
    const scanner = htmlScanner(layingOut(flow));
    scanner.write(page);
    scanner.end();
    return flow.toString();
  });
  return Buffer.from(pages.join("\n\f"));
}
