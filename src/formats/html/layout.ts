import type { FlowingText } from "../books/flowing-text.ts";
import type { HtmlHandler } from "./scan.ts";

const PARAGRAPH = /^(?:p|h[1-6]|blockquote|pre|section|article|aside|table|ul|ol|dl|hr|figure)$/;
const LINE = /^(?:br|div|li|tr|dt|dd|caption|figcaption|header|footer)$/;

/** Breaks lines and paragraphs where a browser would. */
export function layingOut(flow: FlowingText): HtmlHandler {
  let preformatted = 0;
  const boundary = (name: string, step: number): void => {
    if (name === "pre") preformatted += step;
    if (PARAGRAPH.test(name)) flow.breakParagraph();
    else if (LINE.test(name)) flow.breakLine();
    else if (name === "td" || name === "th") flow.add(" ");
  };
  return {
    open: (name) => boundary(name, 1),
    close: (name) => boundary(name, -1),
    text(text): void {
      for (const [at, line] of (preformatted > 0 ? text.split("\n") : [text]).entries()) {
        if (at > 0) flow.breakLine();
        flow.add(line.replaceAll("\u00ad", ""));
      }
    },
  };
}
