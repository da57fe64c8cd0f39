import { children, type Element, textOf } from "../xml/tree.ts";
import { FlowingText } from "./flowing-text.ts";

const PARAGRAPH =
  /^(?:p|ab|lg|head|div\d?|sp|list|table|figure|titlepage|titlepart|opener|closer|trailer|epigraph|argument|byline|docimprint|castlist|text|zone)$/;
const LINE = /^(?:l|line|lb|cb|item|row|label|speaker|stage|castitem|signed|salute|dateline|fw|addrline)$/;
/** What editors added, and the alternatives to what the page shows. */
const UNPRINTED = /^(?:teiheader|figdesc|desc|rdg|interp|interpgrp|index|fs|certainty|binaryobject)$/;
const EDITORIAL = /^(?:corr|reg|expan)$/;
/** The Text Creation Partnership's marks for a word split at a line's end. */
const SPLIT_MARK = /[∣¦]/g;

/** One text for each `pb`. What comes before the first belongs to it; notes follow their page's running text. */
export function teiPages(texts: Element[]): string[] {
  const newPage = (): { body: FlowingText; notes: FlowingText } => ({
    body: new FlowingText(),
    notes: new FlowingText(),
  });
  const pages = [newPage()];
  let breaks = 0;

  const visit = (node: Element | string, part: "body" | "notes"): void => {
    const flow = (): FlowingText => pages[pages.length - 1][part];
    if (typeof node === "string") {
      flow().add(node.replace(SPLIT_MARK, ""));
      if (/[\u00ad¬]\s*$/.test(node.slice(-20))) flow().join();
      return;
    }
    const { name, attributes } = node;
    if (UNPRINTED.test(name) || (name === "fw" && /catch|sig/.test(attributes.type ?? ""))) return;
    if (name === "pb" || name === "surface") {
      if (breaks++ > 0) pages.push(newPage());
    } else if (attributes.break === "no" || (name === "g" && /EOL(?:un)?hyphen/.test(attributes.ref ?? ""))) {
      flow().join();
      return;
    } else if (name === "gap") {
      // Lost letters stay as marks within their word; a longer loss is only described.
      const mark = attributes.disp ?? textOf(node);
      flow().add(/^•+$/.test(mark) ? mark : " ");
      return;
    }
    const boundary = (): void => {
      if (PARAGRAPH.test(name)) flow().breakParagraph();
      else if (LINE.test(name)) flow().breakLine();
      else if (name === "cell" || name === "space") flow().add(" ");
    };
    boundary();
    if (name === "note") pages[pages.length - 1].notes.breakParagraph();
    const alternatives = name === "choice" ? children(node) : [];
    const printed = alternatives.find((choice) => !EDITORIAL.test(choice.name)) ?? alternatives[0];
    for (const inner of printed ? [printed] : node.content) visit(inner, name === "note" ? "notes" : part);
    boundary();
  };

  for (const text of texts) visit(text, "body");
  return pages.map(({ body, notes }) => [body.toString(), notes.toString()].filter(Boolean).join("\n\n"));
}
