import { type KernelMemory, loadKernel } from "../installation.ts";
import type { Vector } from "./vector.ts";

type RowLoop = (nodes: number, matrix: number, hidden: number, columns: number, values: number, count: number) => void;

interface Kernel {
  gather: RowLoop;
  spread: RowLoop;
  adam(weights: number, gradient: number, velocity: number, squares: number, count: number, rate: number): void;
  descend(weights: number, gradient: number, velocity: number, count: number, rate: number, momentum: number): void;
  memory: KernelMemory;
}

const PAGE_BYTES = 65536;
const CACHE_LINE_VALUES = 16;

// Training and scoring are synchronous, so one kernel serves every network on a thread in turn.
let shared: Kernel | undefined;

/** A network's numbers in the kernel's memory, valid until the next workspace is made. */
export class Workspace {
  readonly weights: Float32Array;
  readonly gradient: Float32Array;
  readonly nodes: Float32Array;
  readonly #kernel: Kernel;
  readonly #velocity: number;
  readonly #squares: number;
  readonly #columns: Uint32Array;
  readonly #values: Float32Array;
  readonly #paddedCount: number;
  #count = 0;

  constructor(inputs: number, hidden: number) {
    shared ??= loadKernel<Kernel>("network");
    this.#kernel = shared;
    const padded = (count: number): number => Math.ceil(count / CACHE_LINE_VALUES) * CACHE_LINE_VALUES;
    const weightCount = (inputs + 2) * hidden + 1;
    this.#paddedCount = padded(weightCount);
    let end = 0;
    const [weights, gradient, velocity, squares, nodes, columns, values] = [
      ...Array(4).fill(weightCount),
      hidden,
      inputs,
      inputs,
    ].map((count) => {
      end += 4 * padded(count);
      return end - 4 * padded(count);
    });
    shared.memory.grow(Math.max(0, Math.ceil((end - shared.memory.buffer.byteLength) / PAGE_BYTES)));
    const { buffer } = shared.memory;
    new Uint8Array(buffer, 0, end).fill(0);
    this.weights = new Float32Array(buffer, weights, weightCount);
    this.gradient = new Float32Array(buffer, gradient, weightCount);
    this.nodes = new Float32Array(buffer, nodes, hidden);
    this.#columns = new Uint32Array(buffer, columns, inputs);
    this.#values = new Float32Array(buffer, values, inputs);
    [this.#velocity, this.#squares] = [velocity, squares];
  }

  /** Adds the row's weighted inputs to the nodes. */
  gather({ values, columns }: Vector): void {
    this.#count = values.length;
    this.#values.set(values);
    if (columns) this.#columns.set(columns);
    else for (let column = 0; column < values.length; column++) this.#columns[column] = column;
    this.#overRow(this.#kernel.gather, this.weights);
  }

  /** Takes the nodes as errors, and adds them to the gradient for the row gathered last. */
  spread(): void {
    this.#overRow(this.#kernel.spread, this.gradient);
  }

  #overRow(loop: RowLoop, { byteOffset }: Float32Array): void {
    const { nodes } = this;
    loop(nodes.byteOffset, byteOffset, nodes.length, this.#columns.byteOffset, this.#values.byteOffset, this.#count);
  }

  adam(rate: number): void {
    const { weights, gradient } = this;
    this.#kernel.adam(weights.byteOffset, gradient.byteOffset, this.#velocity, this.#squares, this.#paddedCount, rate);
  }

  descend(rate: number, momentum: number): void {
    const { weights, gradient } = this;
    this.#kernel.descend(weights.byteOffset, gradient.byteOffset, this.#velocity, this.#paddedCount, rate, momentum);
  }
}
