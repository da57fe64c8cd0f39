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

/** The share of these that is evidence of its own, if a model is right or wrong about a whole group at once. */
function independence(outcomes: readonly Grouped[]): number {
  return outcomes.length / groupsOf(outcomes).reduce((sum, { length }) => sum + length ** 2, 0) || 1;
}

export function figuresOf(outcomes: readonly (Outcome & Grouped)[]): Figures {
  const counts = confusion(outcomes);
  const wanted = countWanted(outcomes);
  const ofWanted = independence(outcomes.filter((outcome) => outcome.wanted));
  const ap = averagePrecision(outcomes);
  const values = { precision: precision(counts), recall: recall(counts), f1: f1(counts), ap };
  const ranges = {
    precision: intervals(counts, independence(outcomes.filter(({ score }) => score > 0))).precision,
    recall: intervals(counts, ofWanted).recall,
    f1: intervals(counts, independence(outcomes.filter((outcome) => outcome.wanted || outcome.score > 0))).f1,
    ap: wilsonInterval(ap, wanted * ofWanted),
  };
  // With wanted labels alone nothing can be a false hit, and a precision of 1 would mean nothing.
  const isKnown = (measure: Measure): boolean => wanted > 0 && (measure === "recall" || wanted < outcomes.length);
  const entries = MEASURES.flatMap((measure) =>
    Object.entries({ "": values[measure], _low: ranges[measure].low, _high: ranges[measure].high }).map(
      ([suffix, value]) => [measure + suffix, isKnown(measure) ? value : null],
    ),
  );
  return { tested: outcomes.length, wanted, ...Object.fromEntries(entries) };
}
