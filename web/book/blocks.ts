import type { Place } from "../../src/review/excerpts.ts";

/** A few lines of one page: small enough that only those on the screen need be drawn, however long the book. */
export interface Block extends Place {
  end: number;
}

const LENGTH = { least: 200, most: 900 };

function endOfBlock(text: string, start: number): number {
  const rest = text.slice(start + LENGTH.least, start + LENGTH.most);
  const isCut = start + LENGTH.most < text.length;
  // A block is short enough to fit the screen, so a long paragraph is parted, if possible between sentences.
  const cut =
    rest.indexOf("\n") + 1 ||
    (isCut && (rest.search(/ (?<=[.!?;] )[^.!?;]*$/) + 1 || rest.lastIndexOf(" ") + 1)) ||
    rest.length;
  return Math.min(text.length, start + LENGTH.least + cut);
}

/** Every page has at least one, and together they hold all the text. */
export function blocksOf(pages: readonly string[]): Block[] {
  const length = pages.reduce((sum, text) => sum + text.length, 0);
  const blocks: Block[] = [];
  let before = 0;
  for (const [page, text] of pages.entries()) {
    let start = 0;
    do {
      const end = endOfBlock(text, start);
      blocks.push({ page, start, end, along: length > 0 ? (before + start) / length : page / pages.length });
      start = end;
    } while (start < text.length);
    before += text.length;
  }
  return blocks;
}

/** The index of the block that holds a place. A place on page -1 is known only by how far along it is. */
export function blockAt(
  blocks: readonly Block[],
  { page, start, along = 0 }: Omit<Place, "along"> & { along?: number },
): number {
  const isAfter = (block: Block): boolean =>
    page < 0 ? block.along > along : block.page > page || (block.page === page && block.start > start);
  let low = 0;
  let high = blocks.length - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (isAfter(blocks[middle])) high = middle - 1;
    else low = middle;
  }
  return low;
}
