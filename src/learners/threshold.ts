import { sigmoid } from "./log-odds.ts";
import { mean } from "./metrics.ts";

const CANDIDATES = 40;

/**
 * The score above which to say yes: where F1 is highest on held-out scores. Each score is blurred, the more the fewer
 * there are, so that a handful do not set it by chance. Each of the `others` counts `otherWeight` times.
 */
export function bestThreshold(wanted: readonly number[], others: readonly number[], otherWeight: number): number {
  const [hitsAbove, falseHitsAbove] = [wanted, others].map(blurredCount);
  const low = mean(others);
  const high = mean(wanted);
  let best = { threshold: low, f1: 0 };
  for (let step = 0; step <= CANDIDATES; step++) {
    const threshold = low + ((high - low) * step) / CANDIDATES;
    const hits = hitsAbove(threshold);
    const f1 = (2 * hits) / (hits + otherWeight * falseHitsAbove(threshold) + wanted.length);
    if (f1 > best.f1) best = { threshold, f1 };
  }
  return best.threshold;
}

/** Scores run from about 0 to 1, and a few of them understate their spread. */
export function deviationOf(scores: readonly number[]): number {
  const centre = mean(scores);
  return Math.sqrt(mean(scores.map((score) => (score - centre) ** 2)) + 0.01 / (scores.length + 1));
}

function blurredCount(scores: readonly number[]): (threshold: number) => number {
  const blur = (0.5 * deviationOf(scores)) / scores.length ** 0.2;
  return (threshold) => {
    let count = 0;
    for (let at = 0; at < scores.length; at++) count += sigmoid((scores[at] - threshold) / blur);
    return count;
  };
}
