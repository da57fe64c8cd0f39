import { checkSavedModel } from "../../image/saved-model.ts";
import { packArray, unpackArray } from "../../text/stored-rates.ts";
import { LINE_COLUMNS } from "./encoded-text.ts";
import type { PassageWeights } from "./page-scorer.ts";
import { LANES, PLACES } from "./views.ts";

/** Changes whenever a saved model would mean something else. Every earlier version must still be read. */
const VERSION = 1;

type Saved = Omit<PassageWeights, "lanes" | "lineWeights"> & { version: number; lanes: string; lineWeights: string };

export function savePassageWeights(weights: PassageWeights): Saved {
  return { ...weights, version: VERSION, lanes: packArray(weights.lanes), lineWeights: packArray(weights.lineWeights) };
}

export function readPassageWeights(saved: unknown): PassageWeights {
  const { version, ...parts } = (saved ?? {}) as Saved;
  let weights: PassageWeights | undefined;
  try {
    const read = {
      ...parts,
      lanes: new Float32Array(unpackArray(parts.lanes)),
      lineWeights: new Float32Array(unpackArray(parts.lineWeights)),
    };
    if (isWhole(read)) weights = read;
  } catch {
    // Whatever cannot be unpacked is damaged too.
  }
  checkSavedModel(version, VERSION, weights !== undefined);
  return weights as PassageWeights;
}

function isWhole({ lanes, lineWeights, biases, shares, place, cut, spread, lineBias }: PassageWeights): boolean {
  const numbers = [
    ...biases,
    ...shares,
    ...place.fromStart,
    ...place.fromEnd,
    place.bias,
    place.share,
    cut,
    spread,
    lineBias,
  ];
  return (
    lanes.length === 4 * LINE_COLUMNS &&
    lineWeights.length === LINE_COLUMNS &&
    numbers.length === 2 * LANES.length + 2 * (PLACES + 1) + 5 &&
    numbers.every(Number.isFinite)
  );
}
