import { sum } from "../../learners/metrics.ts";
import type { StoredText } from "./encoded-store.ts";
import type { PassageWeights } from "./page-scorer.ts";
import { pageScorer } from "./page-scorer.ts";
import { withEncodedTexts } from "./read-encoded.ts";

export interface TextsToScore {
  folder: string;
  texts: StoredText[];
  weights: PassageWeights;
}

/** The score of every page of each text, in order. */
export default function scoreTexts({ folder, texts, weights }: TextsToScore): Float32Array {
  const score = pageScorer(weights);
  const scores = new Float32Array(sum(texts.map(({ pages }) => pages)));
  let end = 0;
  const placed = texts.map((text) => {
    end += text.pages;
    return { ...text, to: end - text.pages };
  });
  withEncodedTexts(folder, placed, ({ length, to }, readInto) =>
    scores.set(
      score(length, (bytes) => readInto(0, bytes)),
      to,
    ),
  );
  return scores;
}
