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

function activate(shape: Shape, weights: ArrayLike<number>, { values, columns }: Vector, nodes: Float64Array): void {
  const { inputs, hidden } = shape;
  for (let node = 0; node < hidden; node++) nodes[node] = weights[inputs * hidden + node];
  for (let at = 0; at < values.length; at++) {
    const row = (columns ? columns[at] : at) * hidden;
    for (let node = 0; node < hidden; node++) nodes[node] += values[at] * weights[row + node];
  }
  for (let node = 0; node < hidden; node++) {
    nodes[node] = shape.activation === "relu" ? Math.max(0, nodes[node]) : 1 / (1 + Math.exp(-nodes[node]));
  }
}

function output({ inputs, hidden }: Shape, weights: ArrayLike<number>, nodes: Float64Array): number {
  const start = (inputs + 1) * hidden;
  return nodes.reduce((sum, value, node) => sum + value * weights[start + node], weights[start + hidden]);
}

/** The log-odds of each row: above 0 is the network's "yes". */
export function scoreNetwork(network: Network, rows: readonly Vector[]): Float64Array {
  const nodes = new Float64Array(network.hidden);
  return Float64Array.from(rows, (row) => {
    activate(network, network.weights, row, nodes);
    return output(network, network.weights, nodes);
  });
}

/** Glorot's uniform weights, with biases of zero. */
function initialWeights({ inputs, hidden }: Shape, random: Random): Float64Array {
  return new Float64Array((inputs + 2) * hidden + 1).map((_, at) => {
    const row = Math.floor(at / hidden);
    if (row === inputs || row === inputs + 2) return 0;
    return (2 * random() - 1) * Math.sqrt(6 / (hidden + (row < inputs ? inputs : 1)));
  });
}

/** Trains by back-propagation. Dense inputs should be standardised first. */
export function trainNetwork(
  rows: readonly Vector[],
  wanted: readonly boolean[],
  settings: NetworkSettings,
): TrainedNetwork {
  const { inputs, hidden, activation, optimiser, dropout = 0, batchSize, convergence } = settings;
  const random = seededRandom(settings.seed);
  const weights = initialWeights(settings, random);
  const [gradient, velocity, squares] = [0, 0, 0].map(() => new Float64Array(weights.length));
  const nodes = new Float64Array(hidden);
  const [biases, outputs] = [inputs * hidden, (inputs + 1) * hidden];
  const losses: number[] = [];
  for (let step = 0, best = Infinity, stalled = 0; losses.length < settings.epochs; ) {
    const order = draw([...rows.keys()], random);
    let loss = 0;
    for (let start = 0; start < order.length; start += batchSize) {
      const batch = order.slice(start, start + batchSize);
      for (const example of batch) {
        const { values, columns } = rows[example];
        activate(settings, weights, rows[example], nodes);
        const slopes = nodes.map((value) => (activation === "relu" ? Math.sign(value) : value * (1 - value)));
        for (let node = 0; dropout > 0 && node < hidden; node++) {
          const kept = random() < dropout ? 0 : 1 / (1 - dropout);
          nodes[node] *= kept;
          slopes[node] *= kept;
        }
        const sign = wanted[example] ? 1 : -1;
        const margin = sign * output(settings, weights, nodes);
        loss += Math.max(0, -margin) + Math.log1p(Math.exp(-Math.abs(margin)));
        const error = -sign / (1 + Math.exp(margin)) / batch.length;
        gradient[outputs + hidden] += error;
        for (let node = 0; node < hidden; node++) {
          gradient[outputs + node] += error * nodes[node];
          slopes[node] *= error * weights[outputs + node];
          gradient[biases + node] += slopes[node];
        }
        for (let at = 0; at < values.length; at++) {
          const row = (columns ? columns[at] : at) * hidden;
          for (let node = 0; node < hidden; node++) gradient[row + node] += values[at] * slopes[node];
        }
      }
      step++;
      const adamRate = (optimiser.rate * Math.sqrt(1 - 0.999 ** step)) / (1 - 0.9 ** step);
      for (let at = 0; at < weights.length; at++) {
        if (optimiser.name === "sgd") {
          velocity[at] = optimiser.momentum * velocity[at] + gradient[at];
          weights[at] -= optimiser.rate * velocity[at];
        } else {
          velocity[at] = 0.9 * velocity[at] + 0.1 * gradient[at];
          squares[at] = 0.999 * squares[at] + 0.001 * gradient[at] ** 2;
          weights[at] -= (adamRate * velocity[at]) / (Math.sqrt(squares[at]) + 1e-8);
        }
      }
      gradient.fill(0);
    }
    loss /= rows.length;
    losses.push(loss);
    stalled = convergence && loss > best - convergence.tolerance ? stalled + 1 : 0;
    best = Math.min(best, loss);
    if (convergence && stalled >= convergence.patience) break;
  }
  return { network: { inputs, hidden, activation, weights: Array.from(weights) }, losses };
}
