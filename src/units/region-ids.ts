import type { Box } from "../formats/format.ts";

/** A region's id spells out its page and box, so that it is the same in every project and in a label file. */
export function regionId(itemId: string, pageNumber: number, { x, y, w, h }: Box): string {
  return `${itemId}/p${pageNumber}/${x}-${y}-${w}-${h}`;
}

export function parseRegionId(id: string): { itemId: string; pageNumber: number; box: Box } | undefined {
  const [, itemId, ...numbers] = /^(.+)\/p(\d+)\/(\d+)-(\d+)-(\d+)-(\d+)$/s.exec(id) ?? [];
  const [pageNumber, x, y, w, h] = numbers.map(Number);
  return itemId ? { itemId, pageNumber, box: { x, y, w, h } } : undefined;
}
