import { growTo, type KernelMemory, loadKernel } from "../basics/kernel.ts";
import type { Vector } from "./vector.ts";

type Kernel = Record<"transpose" | "forward" | "backward" | "adam" | "descend", (...values: number[]) => void> & {
  memory: KernelMemory;
};

const CACHE_LINE_BYTES = 64;
// The gradient is made and used a block at a time, so that it never leaves the processor's cache.
const INPUTS_PER_BLOCK = 32;

// Training and scoring are synchronous, so one kernel serves every network on a thread in turn.
let shared: Kernel | undefined;

/** Zeroed arrays of 32-bit values, end to end in the kernel's memory with a little slack after each. Returns their addresses. */
function layOut<Name extends string>({ memory }: Kernel, lengths: Record<Name, number>): Record<Name, number> {
  let end = 0;
  const addresses = Object.entries<number>(lengths).map(([name, length]) => {
    const start = end;
    end += Math.ceil((4 * length) / CACHE_LINE_BYTES + 1) * CACHE_LINE_BYTES;
    return [name, start];
  });
  growTo(memory, end);
  new Uint8Array(memory.buffer, 0, end).fill(0);
  return Object.fromEntries(addresses);
}

type Part = "weights" | "velocity" | "squares" | "gradient" | "nodes";
type BatchPart = "columns" | "values" | "ends" | "starts" | "entries";

/** A network's numbers in the kernel's memory, valid until the next workspace is made. */
export class Workspace {
  readonly weights: Float32Array;
  /** One for each hidden node, then the bias. */
  readonly outputWeights: Float32Array;
  readonly outputGradient: Float32Array;
  /** A row for each example of the batch: its hidden nodes' sums after `forward`, their errors before a step. */
  readonly nodes: Float32Array;
  readonly #gradient: Float32Array;
  readonly #kernel: Kernel;
  readonly #at: Record<Part | BatchPart, number>;
  readonly #batch: { columns: Uint32Array; values: Float32Array; ends: Uint32Array };
  /** The last is the hidden nodes' bias, an input that is always 1. */
  readonly #inputs: number;
  readonly #hidden: number;
  #loaded: readonly Vector[] | undefined;

  constructor({ inputs, hidden }: { inputs: number; hidden: number }, rows: readonly Vector[], batchSize: number) {
    shared ??= loadKernel<Kernel>("network");
    const weights = (inputs + 2) * hidden + 1;
    const gradient = (INPUTS_PER_BLOCK + 1) * hidden + 1;
    const examples = Math.min(batchSize, rows.length);
    const values = examples * rows.reduce((most, row) => Math.max(most, row.values.length + 1), 0);
    const at = layOut(shared, {
      ...{ weights, velocity: weights, squares: weights, gradient, nodes: examples * hidden },
      ...{ columns: values, values, ends: examples + 1, starts: inputs + 2, entries: 2 * values },
    });
    const { buffer } = shared.memory;
    this.weights = new Float32Array(buffer, at.weights, weights);
    this.outputWeights = this.weights.subarray((inputs + 1) * hidden);
    this.outputGradient = new Float32Array(hidden + 1);
    this.#gradient = new Float32Array(buffer, at.gradient, gradient);
    this.nodes = new Float32Array(buffer, at.nodes, examples * hidden);
    this.#batch = {
      columns: new Uint32Array(buffer, at.columns, values),
      values: new Float32Array(buffer, at.values, values),
      ends: new Uint32Array(buffer, at.ends, examples + 1),
    };
    [this.#kernel, this.#at, this.#inputs, this.#hidden] = [shared, at, inputs + 1, hidden];
  }

  /** A batch that is given again, as a small training set is, is not sorted again. */
  forward(batch: readonly Vector[]): void {
    if (batch !== this.#loaded) this.#load(batch);
    this.nodes.fill(0);
    this.#kernel.forward(this.#at.nodes, this.#at.weights, this.#at.starts, this.#inputs, 4 * this.#hidden);
  }

  #load(batch: readonly Vector[]): void {
    const { columns, values, ends } = this.#batch;
    for (const [example, row] of batch.entries()) {
      const start = ends[example];
      const bias = ends[example] + row.values.length;
      values.set(row.values, start);
      if (row.columns) columns.set(row.columns, start);
      else for (let at = start; at < bias; at++) columns[at] = at - start;
      columns[bias] = this.#inputs - 1;
      values[bias] = 1;
      ends[example + 1] = bias + 1;
    }
    const at = this.#at;
    const width = 4 * this.#hidden;
    this.#kernel.transpose(at.starts, at.entries, at.columns, at.values, at.ends, batch.length, this.#inputs, width);
    this.#loaded = batch;
  }

  adam(rate: number): void {
    const { weights, gradient, velocity, squares } = this.#at;
    this.#step((offset, count) =>
      this.#kernel.adam(weights + offset, gradient, velocity + offset, squares + offset, count, rate),
    );
  }

  descend(rate: number, momentum: number): void {
    const { weights, gradient, velocity } = this.#at;
    this.#step((offset, count) =>
      this.#kernel.descend(weights + offset, gradient, velocity + offset, count, rate, momentum),
    );
  }

  #step(update: (offset: number, count: number) => void): void {
    const at = this.#at;
    const width = 4 * this.#hidden;
    for (let first = 0; first < this.#inputs; first += INPUTS_PER_BLOCK) {
      const count = Math.min(INPUTS_PER_BLOCK, this.#inputs - first);
      this.#kernel.backward(at.nodes, at.gradient, at.starts + 4 * first, count, width);
      const outputs = first + count === this.#inputs ? this.outputWeights.length : 0;
      if (outputs > 0) this.#gradient.set(this.outputGradient, count * this.#hidden);
      update(first * width, count * this.#hidden + outputs);
    }
    this.outputGradient.fill(0);
  }
}
