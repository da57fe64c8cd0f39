import { growTo, type KernelMemory, loadKernel } from "../basics/kernel.ts";

/**
 * A sparse vector of values from 0 to 1 at three bytes each: all 16-bit columns, then a byte for each value's
 * square root. Zeros pad it to a multiple of four entries.
 */
export type PackedRow = Uint8Array;

/** The two widths of matrix that rows can be multiplied with. */
export const NARROW = 4;
export const WIDE = 32;
type Width = typeof NARROW | typeof WIDE;

const LEVELS = Float32Array.from({ length: 256 }, (_, code) => (code / 255) ** 2);
const PRESENCE = LEVELS.map(Math.sign);

/** The byte that stands for a value in a row. */
export function levelCode(value: number): number {
  return (Math.sqrt(value) * 255 + 0.5) | 0;
}

export function packedBytes(entries: number): number {
  return 3 * Math.ceil(entries / 4) * 4;
}

/** `row` is where to write it: zeros, from an even byte on. */
export function packRow(
  columns: Uint16Array,
  values: Float32Array,
  row: PackedRow = new Uint8Array(packedBytes(columns.length)),
): PackedRow {
  const size = row.length / 3;
  new Uint16Array(row.buffer, row.byteOffset, size).set(columns);
  for (let at = 0; at < values.length; at++) row[2 * size + at] = levelCode(values[at]);
  return row;
}

export function forEachEntry(row: PackedRow, visit: (column: number, value: number) => void): void {
  for (let at = 0, size = row.length / 3; at < size; at++) {
    if (row[2 * size + at] > 0) visit(row[2 * at] + 256 * row[2 * at + 1], LEVELS[row[2 * size + at]]);
  }
}

type Product = (row: number, size: number, numbers: number) => void;

/** The exports of sparse-rows.as.ts. */
interface RowKernel
  extends Record<"matrix" | "scales" | "levels" | "free", { value: number }>,
    Record<`${"gather" | "scatter"}${"Narrow" | "Wide"}`, Product> {
  memory: KernelMemory;
  dot(row: number, size: number): number;
  scaleNarrow(columns: number): void;
  packMatrix(count: number, to: number): void;
  unpackMatrix(count: number, from: number): void;
}

/** Packed rows, and a dense matrix with a line for each of their columns, held where SIMD can multiply them. */
export class SparseRows {
  readonly #kernel = loadKernel<RowKernel>("sparse-rows");
  readonly #columns: number;
  #starts: number[] = [];
  #sizes: number[] = [];
  readonly #free = this.#kernel.free.value;
  #end = this.#free;
  #isScaled = false;
  #bytes = new Uint8Array(this.#kernel.memory.buffer);

  constructor(columns: number) {
    this.#columns = columns;
    this.#setLevels(LEVELS);
  }

  get count(): number {
    return this.#starts.length;
  }

  get meanEntries(): number {
    return this.#sizes.reduce((sum, size) => sum + size, 0) / this.count;
  }

  /** Rows may come in any order, as long as none is missing in the end. */
  put(at: number, row: PackedRow): void {
    this.#starts[at] = this.#place(row);
    this.#sizes[at] = row.length / 3;
    this.#end += row.length;
  }

  /** Forgets the rows, and expects `count` new ones. */
  reset(count: number): void {
    this.#starts = new Array(count).fill(0);
    this.#sizes = new Array(count).fill(0);
    this.#end = this.#free;
    this.#isScaled = false;
  }

  /** A view that lasts until the next call of any method. */
  matrix(width: 1 | Width): Float32Array {
    return new Float32Array(this.#bytes.buffer, this.#kernel.matrix.value, this.#columns * width);
  }

  /** The wide matrix at a byte for each number, which must lie between -1 and 1. */
  packMatrix(): Int8Array {
    const start = this.#reserve(this.#columns * WIDE);
    this.#kernel.packMatrix(this.#columns * WIDE, start);
    return new Int8Array(this.#bytes.buffer, start, this.#columns * WIDE).slice();
  }

  unpackMatrix(packed: Int8Array): void {
    this.#kernel.unpackMatrix(
      packed.length,
      this.#place(new Uint8Array(packed.buffer, packed.byteOffset, packed.length)),
    );
  }

  /** Any row times the matrix one wide. */
  dot(row: PackedRow): number {
    return this.#kernel.dot(this.#place(row), row.length / 3);
  }

  /** The rows times the matrix: `width` numbers for each row. */
  times(width: Width): Float32Array {
    const results = this.#numbers(width);
    this.#forEachRow(width === WIDE ? this.#kernel.gatherWide : this.#kernel.gatherNarrow, results, width);
    return results.slice();
  }

  /** Makes each of the matrix's columns a sum of the rows, by `width` factors for each row. */
  combine(factors: Float32Array, width: Width): void {
    const placed = this.#numbers(width);
    placed.set(factors);
    this.matrix(width).fill(0);
    this.#forEachRow(width === WIDE ? this.#kernel.scatterWide : this.#kernel.scatterNarrow, placed, width);
    if (this.#isScaled) this.#kernel.scaleNarrow(this.#columns);
  }

  /** For each column, the sums of the four factors of the rows that have it. It ends any scaling. */
  countHolders(factors: Float32Array): Float32Array {
    this.#isScaled = false;
    this.#setLevels(PRESENCE);
    this.combine(factors, NARROW);
    this.#setLevels(LEVELS);
    return this.matrix(NARROW).slice();
  }

  /** Until the next `reset`, `combine` multiplies its narrow matrix by this one, number by number. */
  scaleColumns(scales: Float32Array): void {
    new Float32Array(this.#bytes.buffer, this.#kernel.scales.value).set(scales);
    this.#isScaled = true;
  }

  /** The rows' inner products with each other, about their mean, times `factors`. */
  centredGram(factors: Float32Array, width: Width): Float32Array {
    this.combine(centred(factors, width), width);
    return centred(this.times(width), width);
  }

  #setLevels(levels: Float32Array): void {
    new Float32Array(this.#bytes.buffer, this.#kernel.levels.value).set(levels);
  }

  #forEachRow(product: Product, numbers: Float32Array, width: Width): void {
    for (let at = 0; at < this.count; at++) {
      product(this.#starts[at], this.#sizes[at], numbers.byteOffset + at * width * 4);
    }
  }

  #numbers(width: Width): Float32Array {
    const start = this.#reserve(this.count * width * 4);
    return new Float32Array(this.#bytes.buffer, start, this.count * width);
  }

  #place(row: PackedRow): number {
    const start = this.#reserve(row.length);
    this.#bytes.set(row, start);
    return start;
  }

  #reserve(size: number): number {
    const start = this.#end;
    if (start + size > this.#bytes.length) {
      growTo(this.#kernel.memory, Math.max(start + size, 1.5 * this.#bytes.length));
      this.#bytes = new Uint8Array(this.#kernel.memory.buffer);
    }
    return start;
  }
}

/** A copy of a matrix in which each column sums to zero. */
export function centred(matrix: Float32Array, width: number): Float32Array {
  const result = new Float32Array(matrix.length);
  for (let column = 0; column < width; column++) {
    let mean = 0;
    for (let at = column; at < matrix.length; at += width) mean += matrix[at];
    mean *= width / matrix.length;
    for (let at = column; at < matrix.length; at += width) result[at] = matrix[at] - mean;
  }
  return result;
}
