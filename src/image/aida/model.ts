import { mean, variance } from "../../learners/metrics.ts";
import { type Network, scoreNetwork, trainNetwork } from "../../learners/network.ts";
import type { Vector } from "../../learners/vector.ts";
import { checkSavedModel } from "../saved-model.ts";
import { FEATURE_NAMES } from "./features.ts";

export interface AidaSettings {
  hidden: number;
  rate: number;
  momentum: number;
}

export const AIDA_SETTINGS: AidaSettings = { hidden: 8, rate: 0.01, momentum: 0.9 };

/** Plain data: `JSON.stringify` saves it. */
export interface AidaModel {
  format: "gleaner-aida";
  version: 1;
  centres: number[];
  spreads: number[];
  network: Network;
}

export interface TrainedAida {
  model: AidaModel;
  /** The training loss in each epoch, until it stopped falling. */
  losses: number[];
}

export const MOST_EPOCHS = 300;
const BATCH = 8;
const CONVERGENCE = { tolerance: 0.0001, patience: 10 };

function standardised({ centres, spreads }: Pick<AidaModel, "centres" | "spreads">, row: readonly number[]): Vector {
  return { values: row.map((value, at) => (value - centres[at]) / spreads[at]) };
}

/** Back-propagation with momentum through one layer of sigmoid nodes. Each row is one snippet's features. */
export function trainAida(
  rows: readonly number[][],
  wanted: readonly boolean[],
  options: Partial<AidaSettings> & { seed: number },
): TrainedAida {
  const { hidden = AIDA_SETTINGS.hidden, rate = AIDA_SETTINGS.rate, momentum = AIDA_SETTINGS.momentum } = options;
  const columns = rows[0].map((_, at) => rows.map((row) => row[at]));
  const scaling = { centres: columns.map(mean), spreads: columns.map((values) => Math.sqrt(variance(values)) || 1) };
  const { network, losses } = trainNetwork(
    rows.map((row) => standardised(scaling, row)),
    wanted,
    {
      inputs: columns.length,
      hidden,
      activation: "sigmoid",
      optimiser: { name: "sgd", rate, momentum },
      batchSize: BATCH,
      epochs: MOST_EPOCHS,
      convergence: CONVERGENCE,
      seed: options.seed,
    },
  );
  return { model: { format: "gleaner-aida", version: 1, ...scaling, network }, losses };
}

/** The log-odds of each snippet: above 0 is "yes". */
export function scoreAida(model: AidaModel, rows: readonly number[][]): Float64Array {
  return scoreNetwork(
    model.network,
    rows.map((row) => standardised(model, row)),
  );
}

export function parseAidaModel(json: unknown): AidaModel {
  const { version, centres, spreads, network } = json as AidaModel;
  const inputs = FEATURE_NAMES.length;
  const holds = (values: unknown, count: number): boolean =>
    Array.isArray(values) && values.length === count && values.every(Number.isFinite);
  const hasWeights = holds(network?.weights, (inputs + 2) * network?.hidden + 1);
  checkSavedModel(version, 1, holds(centres, inputs) && holds(spreads, inputs) && hasWeights);
  return json as AidaModel;
}
