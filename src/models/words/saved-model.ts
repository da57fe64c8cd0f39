import { GleanerError } from "../../basics/errors.ts";
import { columnCount, THEMES } from "../../text/profiler.ts";
import { ratesFrom, type StoredRates, unpackArray } from "../../text/stored-rates.ts";
import { LINE_KINDS } from "../../text/terms.ts";
import type { WordRates } from "../../text/word-rates.ts";
import type { SourceBias } from "./source-bias.ts";
import type { StretchScale, StretchWeighting } from "./stretch-scores.ts";

/** Changes whenever a saved model would mean something else. Every earlier version must still be read. */
export const SAVED_VERSION = 2;

/** It carries its own word rates, so a book gets the same score in any collection. */
export interface SavedModel {
  version: number;
  rates: StoredRates;
  /** One 32-bit float for each column, packed like the rates. */
  weights: string;
  bias: number;
  /** The columns that most raise the wanted examples' scores, each with the mean of what it adds. */
  telling: [column: number, weight: number][];
  source?: SourceBias;
  /** The first version has none. Its weights are a byte for each stem, packed. */
  stretches?: StretchScale & { weights: string };
}

export interface Weighting extends Pick<SavedModel, "bias" | "telling" | "source"> {
  rates: WordRates;
  weights: Float32Array;
  stretches?: StretchWeighting;
}

export function readSavedModel(saved: unknown): Weighting {
  const { version, rates, weights, bias, telling, stretches, source } = (saved ?? {}) as SavedModel;
  if (version > SAVED_VERSION) throw new GleanerError("The model was saved by a newer Gleaner. Upgrade to use it.");
  try {
    const weighting = {
      rates: ratesFrom(rates),
      weights: new Float32Array(unpackArray(weights)),
      bias,
      telling,
      source,
      stretches: stretches && { ...stretches, weights: new Int8Array(unpackArray(stretches.weights)) },
    };
    if (isWhole(weighting)) return weighting;
  } catch {
    // Whatever cannot be unpacked is damaged too.
  }
  throw new GleanerError("The saved model is damaged. Save it again with: gleaner model save GENRE FILE");
}

function isWhole({ rates: { lexicon, themes }, weights, bias, telling, stretches, source }: Weighting): boolean {
  return (
    weights.length === columnCount(lexicon) &&
    weights.length <= 1 << 16 &&
    themes.loadings.length === columnCount(lexicon) * THEMES &&
    lexicon.rates.length === lexicon.terms.length &&
    lexicon.lines?.length === LINE_KINDS &&
    themes.centre?.length === THEMES &&
    [bias, lexicon.books, themes.radius].every(Number.isFinite) &&
    Array.isArray(telling) &&
    (!source || [source.slope, source.centre].every(Number.isFinite)) &&
    [1, 2].includes(lexicon.version) &&
    lexicon.trust.length <= weights.length &&
    (!stretches ||
      (stretches.weights.length <= weights.length &&
        stretches.strengths.length === stretches.scores.length &&
        [...stretches.strengths, ...stretches.scores].every(Number.isFinite)))
  );
}
