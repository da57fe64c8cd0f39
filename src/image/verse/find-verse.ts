import { GleanerError } from "../../errors.ts";
import type { Box } from "../../formats/format.ts";
import { boxAround, type PageAnalysis } from "../layout/analysis.ts";
import { featuresOf } from "./features.ts";
import type { VerseModel } from "./model.ts";
import { scoreLines, sigmoid } from "./network.ts";
import { regionsOf } from "./regions.ts";

export const VERSE_THRESHOLD = 0.5;
/** Keeps nearly every page with verse, at the price of more pages without. */
export const RECALL_FIRST_THRESHOLD = 0.03;

export interface ScoredBox {
  box: Box;
  score: number;
}

export interface VerseFindings {
  /** The score of the page's likeliest region, from 0 to 1. */
  score: number;
  /** The regions that reach the threshold, column by column from the left. */
  poems: ScoredBox[];
  /** From 0 to 1, in the order of `lineBoxes`. */
  lineScores: Float32Array;
}

export function findVerse(
  page: PageAnalysis,
  model: VerseModel,
  { threshold = VERSE_THRESHOLD }: { threshold?: number } = {},
): VerseFindings {
  const weights = weightsFor(model, page.source);
  const scored = page.columns.map((column) => scoreLines(weights, featuresOf(column)));
  const regions = page.columns.flatMap((column, at) =>
    regionsOf(scored[at]).map(({ first, last, odds }) => ({
      box: boxAround(page, column, first, last),
      score: sigmoid(odds),
    })),
  );
  return {
    score: regions.reduce((best, { score }) => Math.max(best, score), 0),
    poems: regions.filter(({ score }) => score >= threshold),
    lineScores: new Float32Array(scored.flatMap(({ within }) => Array.from(within, sigmoid))),
  };
}

const unpacked = new WeakMap<number[], Float32Array>();

function weightsFor({ networks }: VerseModel, source: PageAnalysis["source"]): Float32Array {
  const stored = networks[source];
  if (!stored) {
    const kind = source === "ocr" ? "OCR line boxes" : "a scan";
    throw new GleanerError(`The model has not learnt from pages that come as ${kind}. Label some such pages first.`);
  }
  const weights = unpacked.get(stored) ?? Float32Array.from(stored);
  unpacked.set(stored, weights);
  return weights;
}
