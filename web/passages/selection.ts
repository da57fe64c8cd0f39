import { useEffect, useState } from "react";
import type { PassageSpan } from "../../src/content/passage-span.ts";
import { pageElements } from "../book/page-elements.ts";

/** The stretch of a book that is selected in the reader, with its words. */
export interface Selected extends PassageSpan {
  text: string;
  range: Range;
}

function selectedInReader(): Selected | undefined {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0);
  const stretches = pageElements(document.body)
    .filter((page) => range.intersectsNode(page))
    .map((page) => {
      const text = page.textContent as string;
      const offsetOf = (node: Node, offset: number, outside: number): number => {
        if (!page.contains(node)) return outside;
        const before = new Range();
        before.setStart(page, 0);
        before.setEnd(node, offset);
        return before.toString().length;
      };
      const from = offsetOf(range.startContainer, range.startOffset, 0);
      const to = offsetOf(range.endContainer, range.endOffset, text.length);
      // Nobody means half a word.
      const half = (side: string, inner: string, word: RegExp): number =>
        (/[\p{L}\p{N}]/u.test(inner) && word.exec(side)?.[0].length) || 0;
      const start =
        from -
        half(text.slice(Math.max(0, from - 30), from), text.charAt(from), /(?<=^|\P{L})[\p{Script=Latin}\p{M}]+$/u);
      const end = to + half(text.slice(to, to + 30), text.charAt(to - 1), /^[\p{Script=Latin}\p{M}]+/u);
      return { page: Number(page.dataset.page), start, end, text: from < to ? text.slice(start, end) : "" };
    })
    .filter(({ text }) => /\S/.test(text));
  const [first] = stretches;
  const last = stretches.at(-1);
  if (!first || !last) return undefined;
  const text = stretches.map((stretch) => stretch.text).join("\n");
  return {
    firstPage: first.page,
    start: first.start,
    lastPage: last.page,
    end: last.end,
    text,
    range: range.cloneRange(),
  };
}

/** What was last selected in the reader. It outlasts a visit to another field, and goes with a click in the text. */
export function useSelected(): [selected: Selected | undefined, clear: () => void] {
  const [selected, setSelected] = useState<Selected>();
  useEffect(() => {
    const update = (): void => {
      const now = selectedInReader();
      const isInText = getSelection()?.anchorNode?.parentElement?.closest("[data-page]");
      const isTyping = document.activeElement?.matches("input, textarea");
      setSelected((before) => now ?? (isInText && !isTyping ? undefined : before));
    };
    document.addEventListener("selectionchange", update);
    return () => document.removeEventListener("selectionchange", update);
  }, []);
  // Drawn without a mark, since cutting the text anew would move a drag that is under way.
  useEffect(() => {
    if (selected) CSS.highlights?.set("selected", new Highlight(selected.range));
    return () => void CSS.highlights?.delete("selected");
  }, [selected]);
  const clear = (): void => {
    getSelection()?.removeAllRanges();
    setSelected(undefined);
  };
  return [selected, clear];
}
