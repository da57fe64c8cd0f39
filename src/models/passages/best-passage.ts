import type { ProposedPassage } from "../method.ts";
import type { PageLines } from "./encoded-text.ts";
import { shapeColumn } from "./encoded-text.ts";
import { SHAPE_BYTES } from "./line-shapes.ts";
import type { LineWeights } from "./page-scorer.ts";

/** One line must not decide against all around it. */
const MOST_ODDS = 3;

/** The stretch of a page's lines, from the first up to the end, that is likeliest to be the passage. */
export function bestLines({ lineWeights, lineBias }: LineWeights, page: PageLines): [first: number, end: number] {
  let best: [number, number] = [0, page.count];
  let bestTotal = Number.NEGATIVE_INFINITY;
  for (let line = 0, first = 0, total = 0; line < page.count; line++) {
    let odds = lineBias;
    for (let word = page.firstWords[line]; word < page.firstWords[line + 1]; word++)
      odds += lineWeights[page.words[word]];
    for (let byte = 0; byte < SHAPE_BYTES; byte++) odds += lineWeights[shapeColumn(page, line, byte)];
    if (total <= 0) {
      first = line;
      total = 0;
    }
    total += Math.max(-MOST_ODDS, Math.min(odds, MOST_ODDS));
    if (total <= bestTotal) continue;
    best = [first, line + 1];
    bestTotal = total;
  }
  return best;
}

export function passageAt(
  { numbers, starts, count }: PageLines,
  [first, end]: [number, number],
): ProposedPassage | undefined {
  if (count === 0) return undefined;
  return { firstLine: numbers[first], lastLine: numbers[end - 1], start: starts[first], end: starts[end] };
}
