import { sigmoid } from "./log-odds.ts";
import { Workspace } from "./network-workspace.ts";
import { draw, type Random, seededRandom } from "./random.ts";
import type { Vector } from "./vector.ts";

/** One hidden layer and one logistic output. It is plain data, so `JSON.stringify` saves it. */
export interface Network {
  inputs: number;
  hidden: number;
  activation: "relu" | "sigmoid";
  /** A row of `hidden` weights for each input, then the hidden biases, the output weights and the output bias. */
  weights: number[];
}

export interface NetworkSettings extends Omit<Network, "weights"> {
  optimiser: { name: "adam"; rate: number } | { name: "sgd"; rate: number; momentum: number };
  /** The share of hidden nodes silenced for each training example. */
  dropout?: number;
  batchSize: number;
  epochs: number;
  /** Stops early once the training loss has fallen by less than `tolerance` for `patience` epochs running. */
  convergence?: { tolerance: number; patience: number };
  seed: number;
}

export interface TrainedNetwork {
  network: Network;
  /** Mean cross-entropy on the training examples in each epoch that ran. */
  losses: number[];
}

type Shape = Omit<Network, "weights">;

const SCORING_BATCH = 128;

function activated({ activation }: Shape, sum: number): number {
  return activation === "relu" ? Math.max(0, sum) : sigmoid(sum);
}

/** The log-odds of each row: above 0 is the network's "yes". */
export function scoreNetwork(network: Shape & { weights: ArrayLike<number> }, rows: readonly Vector[]): Float64Array {
  const { hidden } = network;
  const space = new Workspace(network, rows, SCORING_BATCH);
  const { nodes, outputWeights } = space;
  space.weights.set(network.weights);
  const scores = new Float64Array(rows.length).fill(outputWeights[hidden]);
  for (let row = 0; row < rows.length; row++) {
    if (row % SCORING_BATCH === 0) space.forward(rows.slice(row, row + SCORING_BATCH));
    const first = (row % SCORING_BATCH) * hidden;
    for (let node = 0; node < hidden; node++)
      scores[row] += activated(network, nodes[first + node]) * outputWeights[node];
  }
  return scores;
}

/** Glorot's uniform weights; the biases stay at zero. */
function initialise({ inputs, hidden }: Shape, weights: Float32Array, random: Random): void {
  const fill = (start: number, count: number, nodesJoined: number): void => {
    const reach = Math.sqrt(6 / nodesJoined);
    for (let at = start; at < start + count; at++) weights[at] = (2 * random() - 1) * reach;
  };
  fill(0, inputs * hidden, inputs + hidden);
  fill((inputs + 1) * hidden, hidden, hidden + 1);
}

/** A function that takes an example of the batch from its nodes' sums to their errors, and returns its loss. */
function backPropagation(
  settings: NetworkSettings,
  { nodes, outputWeights, outputGradient }: Workspace,
  random: Random,
): (example: number, wanted: boolean, share: number) => number {
  const { hidden, activation, dropout = 0 } = settings;
  const signals = new Float32Array(hidden);
  const slopes = new Float32Array(hidden);
  return (example, wanted, share) => {
    let output = outputWeights[hidden];
    for (let node = 0; node < hidden; node++) {
      const signal = activated(settings, nodes[example * hidden + node]);
      const kept = dropout > 0 && random() < dropout ? 0 : 1 / (1 - dropout);
      slopes[node] = kept * (activation === "relu" ? Math.sign(signal) : signal * (1 - signal));
      signals[node] = kept * signal;
      output += signals[node] * outputWeights[node];
    }
    const sign = wanted ? 1 : -1;
    const margin = sign * output;
    const error = (-sign * share) / (1 + Math.exp(margin));
    outputGradient[hidden] += error;
    for (let node = 0; node < hidden; node++) {
      outputGradient[node] += error * signals[node];
      nodes[example * hidden + node] = error * slopes[node] * outputWeights[node];
    }
    return Math.max(0, -margin) + Math.log1p(Math.exp(-Math.abs(margin)));
  };
}

/** Trains by back-propagation. Dense inputs should be standardised first. */
export function trainNetwork(
  rows: readonly Vector[],
  wanted: readonly boolean[],
  settings: NetworkSettings,
): TrainedNetwork {
  const { inputs, hidden, activation, optimiser, batchSize, convergence } = settings;
  const random = seededRandom(settings.seed);
  const space = new Workspace(settings, rows, batchSize);
  initialise(settings, space.weights, random);
  const learnFrom = backPropagation(settings, space, random);
  const isOneBatch = rows.length <= batchSize;
  const losses: number[] = [];
  for (let step = 1, best = Infinity, stalled = 0; losses.length < settings.epochs; ) {
    const order = isOneBatch ? [...rows.keys()] : draw([...rows.keys()], random);
    let loss = 0;
    for (let start = 0; start < order.length; start += batchSize, step++) {
      const batch = order.slice(start, start + batchSize);
      space.forward(isOneBatch ? rows : batch.map((row) => rows[row]));
      for (const [at, row] of batch.entries()) loss += learnFrom(at, wanted[row], 1 / batch.length) / rows.length;
      if (optimiser.name === "sgd") space.descend(optimiser.rate, optimiser.momentum);
      else space.adam((optimiser.rate * Math.sqrt(1 - 0.999 ** step)) / (1 - 0.9 ** step));
    }
    losses.push(loss);
    stalled = convergence && loss > best - convergence.tolerance ? stalled + 1 : 0;
    best = Math.min(best, loss);
    if (convergence && stalled >= convergence.patience) break;
  }
  return { network: { inputs, hidden, activation, weights: Array.from(space.weights) }, losses };
}
