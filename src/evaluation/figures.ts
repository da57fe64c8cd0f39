import {
  averagePrecision,
  confusion,
  f1,
  intervals,
  type Outcome,
  precision,
  recall,
  sum,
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

type Weighted = Pick<Outcome, "wanted" | "weight">;

const weightOf = (outcomes: readonly Weighted[]): number => sum(outcomes.map(({ weight = 1 }) => weight));

/** Kish's effective sample size, if a model is right or wrong about a whole group at once. */
export function effectiveSize(outcomes: readonly (Weighted & Grouped)[]): number {
  return weightOf(outcomes) ** 2 / sum(groupsOf(outcomes).map((group) => weightOf(group) ** 2));
}

export function figuresOf(outcomes: readonly (Outcome & Grouped)[]): Figures {
  const counts = confusion(outcomes);
  const wanted = countWanted(outcomes);
  const ap = averagePrecision(outcomes);
  const values = { precision: precision(counts), recall: recall(counts), f1: f1(counts), ap };
  const rangesAmong = (isTrial: (outcome: Outcome) => boolean): ReturnType<typeof intervals> => {
    const trials = outcomes.filter(isTrial);
    return intervals(counts, effectiveSize(trials) / weightOf(trials) || 1);
  };
  const ranges = {
    precision: rangesAmong(({ score }) => score > 0).precision,
    recall: rangesAmong((outcome) => outcome.wanted).recall,
    f1: rangesAmong((outcome) => outcome.wanted || outcome.score > 0).f1,
    ap: wilsonInterval(ap, effectiveSize(outcomes.filter((outcome) => outcome.wanted))),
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
