import type { Box, Line, Page } from "../format.ts";

export interface OcrWord {
  text: string;
  box?: Box;
  /** No space comes before it. */
  glued?: boolean;
  /** Its place in a word that a line's end has split. */
  half?: "first" | "second";
  /** The split word, where the file gives it. */
  whole?: string;
}

export interface OcrLine {
  words: OcrWord[];
  box?: Box;
}

/** A paragraph or region. */
export type OcrBlock = OcrLine[];

/** The marks by which OCR engines say that a word goes on. A plain hyphen may be part of the word, so it stays. */
const SOFT_HYPHENS = "\u00ad¬";
const HYPHENS = /[-\u00ad\u2010\u2011¬⸗=]$/;

/** The text has split words joined; the layout keeps every word as it was printed. */
export function composePage(blocks: OcrBlock[], size: { width: number; height: number }, textOnly = false): Page {
  const text = textOfBlocks(blocks);
  if (textOnly) return { text, hasLayout: text !== "" };
  const lines = blocks.flatMap((block) => block.flatMap(layoutLine));
  if (lines.length === 0) return { text };
  const extent = union(lines);
  return {
    text,
    layout: { width: size.width || extent.x + extent.w, height: size.height || extent.y + extent.h, lines },
  };
}

export function wordsOf(text: string): OcrWord[] {
  return (text.match(/\S+/g) ?? []).map((word) => ({ text: word }));
}

export function boxBetween(x1: number, y1: number, x2: number, y2: number): Box {
  return { x: Math.min(x1, x2), y: Math.min(y1, y2), w: Math.abs(x2 - x1), h: Math.abs(y2 - y1) };
}

export function union(boxes: readonly Box[]): Box {
  let left = Infinity;
  let top = Infinity;
  let right = -Infinity;
  let bottom = -Infinity;
  for (const { x, y, w, h } of boxes) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + w);
    bottom = Math.max(bottom, y + h);
  }
  return boxBetween(left, top, right, bottom);
}

function textOfBlocks(blocks: OcrBlock[]): string {
  const parts: string[] = [];
  let gap = "";
  let secondHalfIsGiven = false;
  for (const block of blocks) {
    /** Where in `parts` the first half of a word waits for its second. */
    let split = -1;
    for (const { words } of block) {
      for (let at = 0; at < words.length; at++) {
        const { text, glued, half, whole } = words[at];
        const endsLine = at === words.length - 1;
        const marked =
          half === "first" || (endsLine && text.length > 1 && SOFT_HYPHENS.includes(text[text.length - 1]));
        if (half === "second" && secondHalfIsGiven) {
          secondHalfIsGiven = false;
          continue;
        }
        if (split >= 0) {
          parts[split] = parts[split].replace(HYPHENS, "");
          parts.push(text);
        } else {
          parts.push(gap || (glued || parts.length === 0 ? "" : " "), (half === "first" && whole) || text);
          gap = "";
        }
        if (half === "first") secondHalfIsGiven = Boolean(whole);
        split = marked && !whole ? parts.length - 1 : -1;
      }
      if (parts.length > 0) gap ||= "\n";
    }
    if (parts.length > 0) gap = "\n\n";
  }
  return parts.join("");
}

function layoutLine({ words, box }: OcrLine): Line[] {
  const boxed = words
    .filter((word) => word.box)
    .map(({ text, box }) => ({ text, x: box?.x ?? 0, y: box?.y ?? 0, w: box?.w ?? 0, h: box?.h ?? 0 }));
  const bounds = box && box.w > 0 && box.h > 0 ? box : boxed.length > 0 ? union(boxed) : undefined;
  if (!bounds || words.length === 0) return [];
  const text = words.map((word, at) => (at === 0 || word.glued ? word.text : ` ${word.text}`)).join("");
  return [boxed.length > 0 ? { text, ...bounds, words: boxed } : { text, ...bounds }];
}
