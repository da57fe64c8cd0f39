import {
  averagePrecision,
  confusion,
  f1,
  intervals,
  type Outcome,
  precision,
  recall,
  wilsonInterval,
} from "../learners/metrics.ts";
import { countWanted, type Grouped, groupsOf } from "../learners/splits.ts";

const MEASURES = ["precision", "recall", "f1", "ap"] as const;
type Measure = (typeof MEASURES)[number];

/** Each measure with its 95% interval. `ap` is average precision. Null where the labels tested cannot give it. */
export type Figures = Record<Measure | `${Measure}_low` | `${Measure}_high`, number | null> & {
  tested: number;
  wanted: number;
};

export function figuresOf(outcomes: readonly (Outcome & Grouped)[]): Figures {
  const counts = confusion(outcomes);
  const wanted = countWanted(outcomes);
  const wantedGroups = groupsOf(outcomes.filter((outcome) => outcome.wanted)).length;
  const independence = Math.min(wantedGroups / (wanted || 1), groupsOf(outcomes).length / (outcomes.length || 1));
  const ap = averagePrecision(outcomes);
  const values = { precision: precision(counts), recall: recall(counts), f1: f1(counts), ap };
  const ranges = { ...intervals(counts, independence), ap: wilsonInterval(ap, wantedGroups) };
  // With wanted labels alone nothing can be a false hit, and a precision of 1 would mean nothing.
  const isKnown = (measure: Measure): boolean => wanted > 0 && (measure === "recall" || wanted < outcomes.length);
  const entries = MEASURES.flatMap((measure) =>
    Object.entries({ "": values[measure], _low: ranges[measure].low, _high: ranges[measure].high }).map(
      ([suffix, value]) => [measure + suffix, isKnown(measure) ? value : null],
    ),
  );
  return { tested: outcomes.length, wanted, ...Object.fromEntries(entries) };
}
