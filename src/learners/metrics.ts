/** A score for something whose verdict is known. Above 0 is the model's "yes". */
export interface Outcome {
  wanted: boolean;
  score: number;
  /** How much it counts, where some were likelier to be tested than others; by default 1. */
  weight?: number;
}

export interface Confusion {
  hits: number;
  falseHits: number;
  misses: number;
  rejections: number;
}

export interface Interval {
  low: number;
  high: number;
}

const Z_95 = 1.959963984540054;

export function confusion(outcomes: readonly Outcome[]): Confusion {
  const counts = { hits: 0, falseHits: 0, misses: 0, rejections: 0 };
  for (const { wanted, score, weight = 1 } of outcomes) {
    if (score > 0) counts[wanted ? "hits" : "falseHits"] += weight;
    else counts[wanted ? "misses" : "rejections"] += weight;
  }
  return counts;
}

// A model that never says "yes" has a precision of 0, as in scikit-learn.
const share = (part: number, whole: number): number => (whole === 0 ? 0 : part / whole);

export const precision = ({ hits, falseHits }: Confusion): number => share(hits, hits + falseHits);
export const recall = ({ hits, misses }: Confusion): number => share(hits, hits + misses);
export const f1 = ({ hits, falseHits, misses }: Confusion): number => share(2 * hits, 2 * hits + falseHits + misses);
export const accuracy = ({ hits, falseHits, misses, rejections }: Confusion): number =>
  share(hits + rejections, hits + falseHits + misses + rejections);

/** The mean of the precision at each wanted outcome, from the top. Equal scores count as one step. */
export function averagePrecision(outcomes: readonly Outcome[]): number {
  const ranked = outcomes.toSorted((a, b) => b.score - a.score);
  let seen = 0;
  let found = 0;
  let counted = 0;
  let total = 0;
  ranked.forEach(({ wanted, score, weight = 1 }, at) => {
    seen += weight;
    if (wanted) found += weight;
    if (score === ranked[at + 1]?.score) return;
    total += ((found - counted) * found) / seen;
    counted = found;
  });
  return share(total, found);
}

/** Wilson's 95% interval for a rate seen in so many trials. */
export function wilsonInterval(rate: number, trials: number): Interval {
  if (trials === 0) return { low: 0, high: 1 };
  const pull = Z_95 ** 2 / trials;
  const centre = (rate + pull / 2) / (1 + pull);
  const reach = (Z_95 * Math.sqrt((rate * (1 - rate) + pull / 4) / trials)) / (1 + pull);
  return { low: rate === 0 ? 0 : centre - reach, high: rate === 1 ? 1 : centre + reach };
}

/**
 * 95% intervals. `independence` is the share of the outcomes that are evidence of their own,
 * such as 0.5 where every work comes in two editions.
 */
export function intervals(
  counts: Confusion,
  independence: number = 1,
): Record<"precision" | "recall" | "f1", Interval> {
  const { hits, falseHits, misses } = counts;
  const hitsAmong = (trials: number): Interval => wilsonInterval(share(hits, trials), trials * independence);
  // F1 is 2j / (1 + j) for the plain proportion j of hits among hits and errors.
  const { low, high } = hitsAmong(hits + falseHits + misses);
  return {
    precision: hitsAmong(hits + falseHits),
    recall: hitsAmong(hits + misses),
    f1: { low: (2 * low) / (1 + low), high: (2 * high) / (1 + high) },
  };
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((one, other) => one - other);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The sample variance. */
export function variance(values: readonly number[]): number {
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
}
