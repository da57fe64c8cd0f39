import type { SourceText } from "../../content/source-text.ts";
import { BLOCK_BYTES, foldWindow, searchKernel } from "./kernel.ts";
import type { CompiledPattern } from "./patterns.ts";

/** The bytes of a text at which a hit's first and last letters start. */
export interface Match {
  first: number;
  last: number;
  cost: number;
}

/** The hits that start from byte `start` up to `end`, in their order. */
export function* matchesIn(
  text: Pick<SourceText, "read">,
  patterns: readonly CompiledPattern[],
  start: number,
  end: number,
): Generator<Match> {
  for (let from = start; from < end; from += BLOCK_BYTES) {
    const to = Math.min(from + BLOCK_BYTES, end);
    const window = foldWindow(text.read, from, to);
    yield* matchesInWindow(patterns, window).filter(({ first }) => first >= from && first < to);
  }
}

function matchesInWindow(patterns: readonly CompiledPattern[], window: number): Match[] {
  const kernel = searchKernel();
  if (patterns.some(({ budget }) => budget > 0)) kernel.findKinds();
  const found: Match[] = [];
  for (const { points, budget, clues } of patterns) {
    kernel.bytes.set(new Uint8Array(points.buffer), kernel.pattern.value);
    for (const { bytes, leastLetters, mostLetters, mostBlanks } of clues) {
      kernel.bytes.set(bytes, kernel.clue.value);
      const count = kernel.findHits(points.length, budget, bytes.length, leastLetters, mostLetters, mostBlanks);
      const hits = new Uint16Array(kernel.memory.buffer, kernel.hits.value, 4 * count);
      for (let at = 0; at < hits.length; at += 4) {
        found.push({ first: window + hits[at], last: window + hits[at + 1], cost: hits[at + 2] });
      }
    }
  }
  return withoutNested(found.sort((one, other) => one.first - other.first || other.last - one.last));
}

/** Of two hits of which one holds the other, the better read is kept, or else the longer. */
function withoutNested(sorted: readonly Match[]): Match[] {
  const kept: Match[] = [];
  for (const match of sorted) {
    const previous = kept.at(-1);
    if (!previous || match.last > previous.last) kept.push(match);
    else if (match.cost < previous.cost) kept[kept.length - 1] = match;
  }
  return kept;
}
