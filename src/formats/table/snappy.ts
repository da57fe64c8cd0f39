import { GleanerError } from "../../basics/errors.ts";
import { growTo, type KernelMemory, loadKernel } from "../../basics/kernel.ts";

/** The exports of snappy.as.ts. */
interface SnappyKernel {
  memory: KernelMemory;
  SLACK: { value: number };
  uncompress(input: number, inputEnd: number, output: number, outputEnd: number): number;
}

/**
 * Unpacks one Parquet page after another in the same memory. A page of a thousand books has over 100 MB, and the library,
 * which copies each in and out, then takes twice the time and memory.
 */
export class SnappyPages {
  readonly #kernel = loadKernel<SnappyKernel>("snappy");

  /** Reads a page's packed bytes, into the room that `read` is offered if it can. The last page's output is lost. */
  take(packedBytes: number, unpackedBytes: number, read: (room: Buffer) => Buffer): Buffer {
    const { memory, SLACK } = this.#kernel;
    growTo(memory, packedBytes + unpackedBytes + 2 * SLACK.value);
    const room = Buffer.from(memory.buffer, 0, packedBytes);
    const packed = read(room);
    if (packed.buffer !== memory.buffer) room.set(packed);
    return room;
  }

  /** `packed` is the end of what `take` gave. */
  readonly uncompress = (packed: Uint8Array, length: number): Uint8Array => {
    const { memory, SLACK, uncompress } = this.#kernel;
    const end = packed.byteOffset + packed.length;
    const output = end + SLACK.value;
    const fits =
      packed.buffer === memory.buffer && length >= 0 && output + length + SLACK.value <= memory.buffer.byteLength;
    if (!fits || !uncompress(packed.byteOffset, end, output, output + length))
      throw new GleanerError("its compressed data is damaged");
    return new Uint8Array(memory.buffer, output, length);
  };
}
