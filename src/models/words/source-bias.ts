import { mean } from "../../learners/metrics.ts";

/** What is taken off a book's score: `slope` times how far its misreading lies above `centre`. */
export interface SourceBias {
  slope: number;
  centre: number;
}

/** How far apart the two kinds of examples must lie in misreading, from 0 to 1, for none and for all of it to be taken off. */
const GAP = { none: 0.5, all: 0.7 };
/** Keeps a pool that is nearly all of one source from giving a steep slope. */
const ADDED_VARIANCE = 0.005;

/**
 * If the wanted examples are misread and the others clean, or the other way round, the labels are no evidence that the
 * genre goes with the source. How the pool's scores rise with misreading is then taken off them.
 */
export function sourceBias(
  seen: readonly { label: boolean | undefined; score: number; misreading: number }[],
): SourceBias | undefined {
  const [wanted, unwanted, pool] = [true, false, undefined].map((kind) => seen.filter(({ label }) => label === kind));
  const [ofWanted, ofUnwanted, centre] = [wanted, unwanted, pool].map((books) =>
    mean(books.map(({ misreading }) => misreading)),
  );
  const share = Math.min(1, (Math.abs(ofWanted - ofUnwanted) - GAP.none) / (GAP.all - GAP.none));
  if (!(share > 0) || pool.length === 0) return undefined;
  const variance = mean(pool.map(({ misreading }) => (misreading - centre) ** 2));
  const covariance = mean(pool.map(({ misreading, score }) => (misreading - centre) * score));
  return { slope: (share * covariance) / (variance + ADDED_VARIANCE), centre };
}

export function biasOf(bias: SourceBias | undefined, misreading: number): number {
  return bias ? bias.slope * (misreading - bias.centre) : 0;
}

const FEWEST_OF_OWN_SOURCE = 30;

/** For lopsided labels: the places of the wanted examples, and of the other books that are about as badly read as they. */
export function ownSourceOnly(
  labels: readonly (boolean | undefined)[],
  misreadings: readonly number[],
): number[] | undefined {
  const [ofWanted, ofUnwanted] = [true, false].map((kind) => mean(misreadings.filter((_, at) => labels[at] === kind)));
  if (!(Math.abs(ofWanted - ofUnwanted) >= GAP.all)) return undefined;
  const kept = labels.flatMap((label, at) => (label || Math.abs(misreadings[at] - ofWanted) < 0.5 ? at : []));
  return kept.filter((at) => !labels[at]).length >= FEWEST_OF_OWN_SOURCE ? kept : undefined;
}
