import type { Answers } from "../../learners/line-network.ts";
import { meanOf } from "../layout/series.ts";

/** A run of lines in one column, with the log-odds that it is wanted. */
export interface LineSpan {
  first: number;
  last: number;
  odds: number;
}

/** Verse is four lines or more. */
const FEWEST_LINES = 4;
/** Lines above these log-odds draw a region out; it takes this much against them to break one in two. */
const EDGE = -1;
const COST_OF_BREAK = 5;

/** The likeliest few lines in a row, whatever their odds. */
function bestStretch(within: Float32Array): LineSpan {
  const first = 0;
  const last = within.length - 1;
  const length = Math.min(FEWEST_LINES, last - first + 1);
  let best: LineSpan = { first, last, odds: Number.NEGATIVE_INFINITY };
  for (let from = first; from + length - 1 <= last; from++) {
    const odds = meanOf(within, from, from + length);
    if (odds > best.odds) best = { first: from, last: from + length - 1, odds };
  }
  return best;
}

/** Merges neighbouring hits in a column, and parts them again where a new poem opens. The best stretch stands in for none. */
export function regionsOf({ within, opens, body }: Answers<Float32Array>): LineSpan[] {
  if (within.length < FEWEST_LINES) return [];
  const spans = runsOf(within.map((odds, line) => Math.max(odds, body[line])))
    .flatMap(([first, last]) => partAtOpenings(opens, first, last))
    .filter(([first, last]) => last - first + 1 >= FEWEST_LINES);
  const best = bestStretch(body);
  if (!spans.some(([first, last]) => first <= best.last && last >= best.first)) spans.push([best.first, best.last]);
  return spans.map(([first, last]) => {
    const sorted = body.slice(first, last + 1).sort();
    const likely = Math.max(FEWEST_LINES, sorted.filter((odds) => odds > 0).length);
    const odds = meanOf(sorted, sorted.length - Math.max(FEWEST_LINES, likely / 2));
    return { first, last, odds: odds + weightOfLength(likely) };
  });
}

/** A few lines look like verse by chance far more often than many do. */
function weightOfLength(lines: number): number {
  return Math.log(Math.min(lines, 24) / FEWEST_LINES) - 2;
}

function runsOf(within: Float32Array): [number, number][] {
  const runs: [number, number][] = [];
  let first = 0;
  let last = -1;
  let sum = 0;
  let best = 0;
  for (let at = 0; at <= within.length; at++) {
    sum += at < within.length ? Math.max(-3, Math.min(3, within[at] - EDGE)) : Number.NEGATIVE_INFINITY;
    if (sum > best) [best, last] = [sum, at];
    if (sum > 0 && sum > best - COST_OF_BREAK) continue;
    if (last >= first) runs.push([first, last]);
    [first, sum, best] = [at + 1, 0, 0];
  }
  return runs;
}

function partAtOpenings(opens: Float32Array, first: number, last: number): [number, number][] {
  let best = -1;
  for (let at = first + FEWEST_LINES + 1; at <= last - FEWEST_LINES; at++) {
    if (opens[at] > (opens[best] ?? -1)) best = at;
  }
  return best < 0 ? [[first, last]] : [...partAtOpenings(opens, first, best - 1), ...partAtOpenings(opens, best, last)];
}
