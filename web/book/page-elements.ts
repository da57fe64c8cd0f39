// Each shown page is one element with `data-page`, counted from 1, whose text content is exactly that page's text.

export function pageElements(within: Element): HTMLElement[] {
  return [...within.querySelectorAll<HTMLElement>("[data-page]")];
}

/** The top on the screen of the character at an offset in a page's text, or of its last one. */
export function topOfCharacter(page: HTMLElement, offset: number): number {
  const nodes = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  let left = Math.min(offset, (page.textContent as string).length - 1);
  for (let node = nodes.nextNode() as Text | null; node; node = nodes.nextNode() as Text | null) {
    if (left < node.length) {
      range.setStart(node, left);
      // Blanks that the browser has closed up have no place of their own.
      range.setEnd(node, Math.min(node.length, left + 100));
      break;
    }
    left -= node.length;
  }
  return (range.getClientRects()[0] ?? page.getBoundingClientRect()).top;
}

/** The offset of a page's first character that lies at or below `top` on the screen. */
export function offsetBelow(page: HTMLElement, top: number): number {
  let low = 0;
  for (let high = (page.textContent as string).length; low < high; ) {
    const middle = (low + high) >> 1;
    if (topOfCharacter(page, middle) < top) low = middle + 1;
    else high = middle;
  }
  return low;
}
