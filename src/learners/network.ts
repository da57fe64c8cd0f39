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

function activate({ inputs, hidden, activation }: Shape, space: Workspace, row: Vector): void {
  const { weights, nodes } = space;
  for (let node = 0; node < hidden; node++) nodes[node] = weights[inputs * hidden + node];
  space.gather(row);
  for (let node = 0; node < hidden; node++) {
    nodes[node] = activation === "relu" ? Math.max(0, nodes[node]) : 1 / (1 + Math.exp(-nodes[node]));
  }
}

function output({ inputs, hidden }: Shape, { weights, nodes }: Workspace): number {
  const start = (inputs + 1) * hidden;
  let sum = weights[start + hidden];
  for (let node = 0; node < hidden; node++) sum += nodes[node] * weights[start + node];
  return sum;
}

/** The log-odds of each row: above 0 is the network's "yes". */
export function scoreNetwork(network: Shape & { weights: ArrayLike<number> }, rows: readonly Vector[]): Float64Array {
  const space = new Workspace(network.inputs, network.hidden);
  space.weights.set(network.weights);
  return Float64Array.from(rows, (row) => {
    activate(network, space, row);
    return output(network, space);
  });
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

/** A function that adds one example's share of a batch to the gradient, and returns its loss. */
function backPropagation(
  settings: NetworkSettings,
  space: Workspace,
  random: Random,
): (row: Vector, wanted: boolean, share: number) => number {
  const { inputs, hidden, activation, dropout = 0 } = settings;
  const { weights, gradient, nodes } = space;
  const [biases, outputs] = [inputs * hidden, (inputs + 1) * hidden];
  const slopes = new Float32Array(hidden);
  return (row, wanted, share) => {
    activate(settings, space, row);
    for (let node = 0; node < hidden; node++) {
      const kept = dropout > 0 && random() < dropout ? 0 : 1 / (1 - dropout);
      slopes[node] = kept * (activation === "relu" ? Math.sign(nodes[node]) : nodes[node] * (1 - nodes[node]));
      nodes[node] *= kept;
    }
    const sign = wanted ? 1 : -1;
    const margin = sign * output(settings, space);
    const error = (-sign * share) / (1 + Math.exp(margin));
    gradient[outputs + hidden] += error;
    for (let node = 0; node < hidden; node++) {
      gradient[outputs + node] += error * nodes[node];
      nodes[node] = error * slopes[node] * weights[outputs + node];
      gradient[biases + node] += nodes[node];
    }
    space.spread();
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
  const space = new Workspace(inputs, hidden);
  initialise(settings, space.weights, random);
  const learnFrom = backPropagation(settings, space, random);
  const losses: number[] = [];
  for (let step = 1, best = Infinity, stalled = 0; losses.length < settings.epochs; ) {
    const order = draw([...rows.keys()], random);
    let loss = 0;
    for (let start = 0; start < order.length; start += batchSize, step++) {
      const batch = order.slice(start, start + batchSize);
      for (const example of batch) loss += learnFrom(rows[example], wanted[example], 1 / batch.length) / rows.length;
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
