import { createRequire } from "node:module";
import { type Duplex, pipeline, Readable } from "node:stream";
import { constants, createGunzip } from "node:zlib";
import { GleanerError } from "../../errors.ts";
import { CHUNK_BYTES, type Content } from "./bytes.ts";
import { checkExpansion } from "./limits.ts";

/** What came before the cut is sound. */
export class CutShort extends GleanerError {}

const PACKED_STEP = 2 ** 16;

export function compressionOf(head: Buffer): "gzip" | "bzip2" | undefined {
  if (head[0] === 0x1f && head[1] === 0x8b) return "gzip";
  return head[0] === 0x42 && /^BZh[1-9](?:1AY&SY|.rE8P)/.test(head.toString("latin1", 0, 10)) ? "bzip2" : undefined;
}

/** A file's bytes with any gzip or bzip2 undone. */
export function decompressed(content: Content): Iterable<Buffer> | AsyncIterable<Buffer> {
  const compression = compressionOf(content.head());
  if (!compression) return content.chunks();
  return compression === "bzip2" ? bunzip(content) : inflated(content, createGunzip({ chunkSize: CHUNK_BYTES }));
}

export async function* inflated(content: Content, inflater: Duplex & { bytesWritten: number }): AsyncGenerator<Buffer> {
  let unpacked = 0;
  try {
    for await (const chunk of pipeline(Readable.from(inSteps(content)), inflater, () => {})) {
      unpacked += chunk.length;
      checkExpansion(unpacked, inflater.bytesWritten);
      yield chunk;
    }
  } catch (error) {
    throw zlibFault(error);
  }
}

export function zlibFault(error: unknown): unknown {
  const { errno, code = "" } = error as NodeJS.ErrnoException;
  if (!code.startsWith("Z_") && code !== "ERR_BUFFER_TOO_LARGE") return error;
  return errno === constants.Z_BUF_ERROR
    ? new CutShort("it is cut short")
    : new GleanerError("its compressed data is damaged");
}

/** The decoder knows no back-pressure, so it is fed by hand and its output is checked as it comes. */
async function* bunzip(content: Content): AsyncGenerator<Buffer> {
  const decoder: Duplex = createRequire(import.meta.url)("unbzip2-stream")();
  const blocks: Buffer[] = [];
  let [packed, unpacked] = [0, 0];
  let fault: unknown;
  decoder.on("data", (block: Buffer) => {
    unpacked += block.length;
    checkExpansion(unpacked, packed);
    blocks.push(block);
  });
  decoder.on("error", (error) => {
    // It reports a want of input by failing to read the next buffer.
    const ranOut = error instanceof TypeError || /prematurely/.test(error.message);
    fault ??=
      error instanceof GleanerError
        ? error
        : ranOut
          ? new CutShort("it is cut short")
          : new GleanerError("its compressed data is damaged");
  });
  for await (const chunk of inSteps(content)) {
    packed += chunk.length;
    decoder.write(chunk);
    yield* blocks.splice(0);
    if (fault) throw fault;
  }
  decoder.end();
  yield* blocks;
  if (fault) throw fault;
}

async function* inSteps(content: Content): AsyncGenerator<Buffer> {
  for await (const chunk of content.chunks()) {
    for (let at = 0; at < chunk.length; at += PACKED_STEP) yield chunk.subarray(at, at + PACKED_STEP);
  }
}
