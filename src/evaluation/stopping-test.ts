// The test of Callaghan and Müller-Hansen (2020). It takes the latest verdicts for a random draw from what was unread
// before them, and asks how likely so few finds would be if too many were left. A ranking only makes that less likely.
import { UsageError } from "../basics/errors.ts";
import { chanceOfAtMost } from "../learners/hypergeometric.ts";

export interface Run {
  /** Whether each unit that a ranking or a random draw brought up was wanted, in the order of reading. */
  verdicts: readonly boolean[];
  /** All that has been found, in whatever way. */
  found: number;
  unread: number;
}

const DOUBT = 0.05;

export function checkTarget(target: number): number {
  if (target > 0 && target <= 1) return target;
  throw new UsageError("The recall to claim is a share above 0 and up to 1, such as 0.9.");
}

/** The fewest that must be left for recall to fall short of `target`. */
export function fewestMissed(found: number, target: number): number {
  return Math.floor(found / target - found + 1e-9) + 1;
}

/** Whether the run rules out that `left` or more are unread, after `further` more verdicts without a find. */
function rulesOut({ verdicts, unread }: Run, left: number, further = 0): boolean {
  if (left > unread - further) return true;
  let hits = 0;
  // For each number of finds, the longest tail with that many speaks most.
  for (let at = verdicts.length - 1; at >= -1; at--) {
    if (at >= 0 && !verdicts[at]) continue;
    const tail = verdicts.length - 1 - at;
    const urn = { all: unread + tail, wanted: left + hits, draws: tail + further };
    const isBelowChance = hits * urn.all < urn.draws * urn.wanted;
    if (isBelowChance && chanceOfAtMost(hits, urn) < DOUBT) return true;
    hits++;
  }
  return false;
}

/** The least whole number up to `most` for which something holds that, once it holds, goes on holding. */
export function leastFor(most: number, holds: (count: number) => boolean): number {
  let low = 0;
  let high = most;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function supports(run: Run, target: number): boolean {
  return rulesOut(run, fewestMissed(run.found, target));
}

/** The highest recall that the run supports, with 95% confidence. */
export function supportedRecall(run: Run): number {
  const mostLeft = leastFor(run.unread, (left) => rulesOut(run, left + 1));
  return run.found / (run.found + mostLeft);
}

/** How many more must be read without a find before the run supports `target`. */
export function readsToSupport(run: Run, target: number): number {
  return leastFor(run.unread, (further) => rulesOut(run, fewestMissed(run.found, target), further));
}
