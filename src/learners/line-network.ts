import { growTo, loadKernel } from "../basics/kernel.ts";
import type { Random } from "./random.ts";

/**
 * A convolutional network that runs down a column. Each line's features become `CHANNELS` values; each further layer
 * adds what it sees in the lines so far above and below; the last gives each line's log-odds.
 */
const REACHES = [1, 1, 2, 4];
const CHANNELS = 32;
/** Asked of each line: is it within a wanted region, does it open one, and is it of the body rather than a heading? */
export const QUESTIONS = ["within", "opens", "body"] as const;
export type Answers<Values> = Record<(typeof QUESTIONS)[number], Values>;
/** Of which the first few are used, one for each of `QUESTIONS`. */
export const OUTPUTS = 8;
/** Blank rows before, between and after columns, so that no layer sees from one column into the next. */
export const GAP = 4;

const SQUARE = CHANNELS * CHANNELS;
const LAYER = 3 * SQUARE + CHANNELS;
const LATER_WEIGHTS = REACHES.length * LAYER + CHANNELS * OUTPUTS;

/** How many weights a network has whose lines have so many features. */
export function weightCount(features: number): number {
  return features * CHANNELS + LATER_WEIGHTS;
}

const featureCount = ({ length }: Float32Array): number => (length - LATER_WEIGHTS) / CHANNELS;

type Arithmetic = Record<
  "multiply" | "addWhereOpen" | "addRows" | "transpose",
  (...addressesAndSizes: number[]) => void
>;
let kernel: ReturnType<typeof loadKernel<Arithmetic>> | undefined;

export function randomWeights(features: number, random: Random): Float32Array {
  return Float32Array.from(
    { length: weightCount(features) },
    (_, at) => (random() - 0.5) * (at < features * CHANNELS ? 0.5 : 0.15),
  );
}

/** One run of the network. Its arrays are valid until the next run. */
export interface Run {
  /** `OUTPUTS` values for each row. */
  outputs: Float32Array;
  /** The slope of the loss for each weight, once `outputs` has been overwritten with its slope for each output. */
  gradient(): Float32Array;
}

/** Runs the network on some columns' features. In the outputs, each column's rows are followed by `GAP` idle ones. */
export function runNetwork(weights: Float32Array, columns: Float32Array[]): Run {
  kernel ??= loadKernel<Arithmetic>("convolution");
  const { memory, multiply, addWhereOpen, addRows, transpose } = kernel;
  const features = featureCount(weights);
  const firstLayer = features * CHANNELS;
  const lastLayer = firstLayer + REACHES.length * LAYER;
  const rows = 4 * Math.ceil(columns.reduce((sum, column) => sum + column.length / features + GAP, 0) / 4);
  const size = rows * CHANNELS;
  let end = weights.length;
  const place = (count: number): number => {
    end += count + 2 * GAP * CHANNELS;
    return end - count - GAP * CHANNELS;
  };
  const inputs = place(rows * features);
  const outputs = place(rows * OUTPUTS);
  const zeros = place(size);
  const sums = [0, ...REACHES].map(() => place(size));
  const states = sums.map(() => place(size));
  const slopes = place(weights.length);
  const stateSlopes = place(size);
  const sumSlopes = place(size);
  const turned = place(SQUARE);
  growTo(memory, 4 * end);
  const heap = new Float32Array(memory.buffer).fill(0, 0, slopes);
  heap.set(weights);

  let row = 0;
  for (const column of columns) {
    heap.set(column, inputs + row * features);
    row += column.length / features + GAP;
  }
  // The first feature is 1 for a line and 0 for a blank row, so multiplying by it gives only lines a bias.
  const times = (
    left: number,
    step: number,
    right: number,
    out: number,
    inner: number,
    width: number = CHANNELS,
  ): void => multiply(left * 4, step, 1, right * 4, out * 4, rows, inner, width);
  const gate = (base: number, values: number, gates: number, out: number): void =>
    addWhereOpen(base * 4, values * 4, gates * 4, out * 4, size);

  times(inputs, features, 0, sums[0], features);
  gate(zeros, sums[0], sums[0], states[0]);
  REACHES.forEach((reach, layer) => {
    const own = firstLayer + layer * LAYER;
    const sum = sums[layer + 1];
    for (let tap = 0; tap < 3; tap++) {
      times(states[layer] + (tap - 1) * reach * CHANNELS, CHANNELS, own + tap * SQUARE, sum, CHANNELS);
    }
    times(inputs, features, own + 3 * SQUARE, sum, 1);
    for (let at = 0; at < rows; at++) {
      if (heap[inputs + at * features] === 0) heap.fill(0, sum + at * CHANNELS, sum + (at + 1) * CHANNELS);
    }
    gate(states[layer], sum, sum, states[layer + 1]);
  });
  times(states[REACHES.length], CHANNELS, lastLayer, outputs, CHANNELS, OUTPUTS);

  const learn = (from: number, step: number, to: number, own: number, width: number = CHANNELS): void =>
    multiply(from * 4, 1, step, to * 4, (slopes + own) * 4, step, rows, width);
  const passBack = (from: number, own: number, to: number, width: number = CHANNELS): void => {
    transpose(own * 4, turned * 4, CHANNELS, width);
    times(from, width, turned, to, width);
  };
  const gradient = (): Float32Array => {
    heap.fill(0, slopes, end);
    learn(states[REACHES.length], CHANNELS, outputs, lastLayer, OUTPUTS);
    passBack(outputs, lastLayer, stateSlopes, OUTPUTS);
    for (let layer = REACHES.length - 1; layer >= 0; layer--) {
      const own = firstLayer + layer * LAYER;
      gate(zeros, stateSlopes, sums[layer + 1], sumSlopes);
      addRows(sumSlopes * 4, (slopes + own + 3 * SQUARE) * 4, rows, CHANNELS);
      for (let tap = 0; tap < 3; tap++) {
        const shift = (tap - 1) * REACHES[layer] * CHANNELS;
        learn(states[layer] + shift, CHANNELS, sumSlopes, own + tap * SQUARE);
        passBack(sumSlopes, own + tap * SQUARE, stateSlopes + shift);
      }
    }
    gate(zeros, stateSlopes, sums[0], sumSlopes);
    learn(inputs, features, sumSlopes, 0);
    return heap.subarray(slopes, slopes + weights.length);
  };
  return { outputs: heap.subarray(outputs, outputs + rows * OUTPUTS), gradient };
}

/** For each line of each column, the networks' mean log-odds of a yes to each question. */
export function scoreLines(networks: Float32Array[], columns: Float32Array[]): Answers<Float32Array>[] {
  const scored = columns.map(({ length }) => {
    const [within, opens, body] = QUESTIONS.map(() => new Float32Array(length / featureCount(networks[0])));
    return { within, opens, body };
  });
  for (const weights of networks) {
    const { outputs } = runNetwork(weights, columns);
    let at = 0;
    for (const { within, opens, body } of scored) {
      for (let line = 0; line < within.length; line++, at += OUTPUTS) {
        within[line] += outputs[at] / networks.length;
        opens[line] += outputs[at + 1] / networks.length;
        body[line] += outputs[at + 2] / networks.length;
      }
      at += GAP * OUTPUTS;
    }
  }
  return scored;
}
