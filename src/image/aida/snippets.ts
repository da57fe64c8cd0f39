import type { Box } from "../../formats/format.ts";
import { wholeOf } from "../boxes.ts";
import type { GreyImage } from "../grey-image.ts";
import { analysePage } from "../layout/analyse-page.ts";
import { columnBoxes } from "../layout/analysis.ts";

const ASPECT = 14 / 9;

/** Snippets down a column, each overlapping the last by at least half, so that no short poem is only seen cut in two. */
export function snippetsOfColumn(column: Box): Box[] {
  const h = Math.min(column.h, Math.round(column.w * ASPECT));
  const steps = Math.ceil((column.h - h) / (h / 2));
  return Array.from({ length: steps + 1 }, (_, step) => ({
    ...column,
    y: column.y + Math.round((step * (column.h - h)) / Math.max(1, steps)),
    h,
  }));
}

/** The snippets of each column. A picture of a single column, not much taller than a snippet, is one already. */
export function cutIntoSnippets(page: GreyImage): Box[][] {
  const columns = columnBoxes(analysePage(page));
  const isSnippet =
    page.height < 1.25 * ASPECT * page.width && columns.some(({ w }) => w > 0.6 * page.width) && page.width < 1200;
  return isSnippet || columns.length === 0 ? [[wholeOf(page)]] : columns.map(snippetsOfColumn);
}
