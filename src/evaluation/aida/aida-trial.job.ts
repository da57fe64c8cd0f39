import { MEASURES } from "../../image/aida/features.ts";
import { type AidaSettings, MOST_EPOCHS, scoreAida, trainAida } from "../../image/aida/model.ts";
import { accuracy, confusion, f1, mean, precision, recall } from "../../learners/metrics.ts";
import { folds, type Grouped } from "../../learners/splits.ts";
import { figuresOf } from "../figures.ts";

export interface StudiedSnippet extends Grouped {
  features: number[];
  lookAlike: boolean;
}

export interface Trial extends AidaSettings {
  snippets: StudiedSnippet[];
  /** Each snippet gives one data point for each entry, made of the features of those blurs (by their place in `BLURS`). */
  points: number[][];
  /** A snippet's points are tested by their mean score, and not one by one. */
  averaged?: boolean;
  seed: number;
}

export interface TrialResult {
  /** Means over the folds: the epochs run, whether the loss stopped falling within the limit, and the last loss. */
  epochs: number;
  converged: number;
  loss: number;
  accuracy: number;
  precision: number;
  recall: number;
  f1: number;
  f1_low: number;
  f1_high: number;
  /** The share of marked look-alikes that were taken for the genre. */
  look_alike_errors: number | null;
}

export const FOLDS = 10;

/** Cross-validates one network on one arrangement of the features. Figures are pooled over the folds. */
export default function runTrial({ snippets, points, averaged, ...settings }: Trial): TrialResult {
  const rowsOf = ({ features }: StudiedSnippet): number[][] =>
    points.map((blurs) =>
      blurs.flatMap((blur) => features.slice(blur * MEASURES.length, (blur + 1) * MEASURES.length)),
    );
  const runs = folds(snippets, FOLDS, settings.seed).map(({ training, test }) => {
    const wanted = training.flatMap((snippet) => points.map(() => snippet.wanted));
    const { model, losses } = trainAida(training.flatMap(rowsOf), wanted, settings);
    const outcomes = test.flatMap((snippet) => {
      const scores = [...scoreAida(model, rowsOf(snippet))];
      return (averaged ? [mean(scores)] : scores).map((score) => ({ ...snippet, score }));
    });
    return { losses, outcomes };
  });
  const outcomes = runs.flatMap((run) => run.outcomes);
  const counts = confusion(outcomes);
  const { f1_low, f1_high } = figuresOf(outcomes);
  const lookAlikes = outcomes.filter(({ lookAlike }) => lookAlike);
  return {
    epochs: mean(runs.map(({ losses }) => losses.length)),
    converged: mean(runs.map(({ losses }) => Number(losses.length < MOST_EPOCHS))),
    loss: mean(runs.map(({ losses }) => losses.at(-1) as number)),
    accuracy: accuracy(counts),
    precision: precision(counts),
    recall: recall(counts),
    f1: f1(counts),
    f1_low: f1_low as number,
    f1_high: f1_high as number,
    look_alike_errors: lookAlikes.length > 0 ? mean(lookAlikes.map(({ score }) => Number(score > 0))) : null,
  };
}
