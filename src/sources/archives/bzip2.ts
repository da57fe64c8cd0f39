import { type KernelMemory, loadKernel } from "../../basics/kernel.ts";
import { CutShort, checkExpansion, Damaged } from "./faults.ts";

interface BlockKernel extends Record<"input" | "output" | "position" | "checksum", { value: number }> {
  memory: KernelMemory;
  bits(count: number): number;
  readBlock(end: number): boolean;
  emit(): number;
}

const STREAM_MARK = 0x425a68;
const BLOCK_MARK = 0x314159265359;
const END_MARK = 0x177245385090;
const LONGEST_BLOCK_BYTES = 2_500_000;

let idle: BlockKernel | undefined;

/** Decompresses bzip2 that comes in chunks of up to a megabyte. */
export async function* bunzip(chunks: AsyncIterator<Buffer>): AsyncGenerator<Buffer> {
  const kernel = idle ?? loadKernel<BlockKernel>("bzip2-blocks");
  idle = undefined;
  const { position, bits } = kernel;
  const memory = Buffer.from(kernel.memory.buffer);
  const input = memory.subarray(kernel.input.value);
  let filled = 0;
  let dropped = 0;
  let unpacked = 0;
  let ended = false;
  position.value = 0;

  const left = (): number => filled - (position.value >> 3);
  const fill = async (): Promise<void> => {
    if (ended || left() >= LONGEST_BLOCK_BYTES) return;
    input.copyWithin(0, position.value >> 3, filled);
    dropped += position.value >> 3;
    [filled, position.value] = [left(), position.value & 7];
    while (!ended && filled < 2 * LONGEST_BLOCK_BYTES) {
      const { done, value } = await chunks.next();
      if (done) ended = true;
      else filled += value.copy(input, filled);
    }
    input.fill(0, filled, filled + 8192);
  };
  const fault = (): Error => (position.value + 32 > filled * 8 ? new CutShort() : new Damaged());

  try {
    // Parallel compressors write one stream after another.
    for (await fill(); left() >= 4 && bits(24) === STREAM_MARK; await fill()) {
      bits(8);
      for (let combined = 0; ; await fill()) {
        const mark = bits(24) * 2 ** 24 + bits(24);
        const checksum = (bits(16) << 16) | bits(16);
        if (mark === END_MARK && checksum === combined && left() >= 0) break;
        if (mark !== BLOCK_MARK || !kernel.readBlock(filled * 8)) throw fault();
        const parts: Buffer[] = [];
        for (let length = kernel.emit(); length > 0; length = kernel.emit()) {
          parts.push(Buffer.from(memory.subarray(kernel.output.value, kernel.output.value + length)));
          unpacked += length;
          checkExpansion(unpacked, dropped + (position.value >> 3));
        }
        if (~kernel.checksum.value !== checksum) throw new Damaged();
        combined = ((combined << 1) | (combined >>> 31)) ^ checksum;
        yield* parts;
      }
      position.value = (position.value + 7) & ~7;
    }
  } finally {
    idle = kernel;
  }
}
