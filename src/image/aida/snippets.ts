import type { Box } from "../../formats/format.ts";
import { wholeOf } from "../boxes.ts";
import type { GreyImage } from "../grey-image.ts";
import { analysePage } from "../layout/analyse-page.ts";
import { columnBoxes } from "../layout/analysis.ts";

const ASPECT = 14 / 9;
/** Even a small page at 100 dpi is wider, and has more lines, than this. */
const SNIPPET = { aspect: 2.5, pixelsAcross: 700, lines: 50 };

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

/** The snippets of each column. A picture that is too small to be a page is one snippet already. */
export function cutIntoSnippets(page: GreyImage): Box[][] {
  const mayBeSnippet = page.height < SNIPPET.aspect * page.width;
  if (mayBeSnippet && page.width < SNIPPET.pixelsAcross) return [[wholeOf(page)]];
  const analysis = analysePage(page);
  const isSnippet = mayBeSnippet && page.height < SNIPPET.lines * analysis.lineHeight;
  return isSnippet || analysis.columns.length === 0 ? [[wholeOf(page)]] : columnBoxes(analysis).map(snippetsOfColumn);
}
