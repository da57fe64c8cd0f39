import { type Duplex, pipeline, Readable } from "node:stream";
import { constants, createGunzip } from "node:zlib";
import { CHUNK_BYTES, type Content } from "./bytes.ts";
import { bunzip } from "./bzip2.ts";
import { CutShort, checkExpansion, Damaged } from "./faults.ts";

const PACKED_STEP = 2 ** 16;

export function compressionOf(head: Buffer): "gzip" | "bzip2" | undefined {
  if (head[0] === 0x1f && head[1] === 0x8b) return "gzip";
  return head[0] === 0x42 && /^BZh[1-9](?:1AY&SY|.rE8P)/.test(head.toString("latin1", 0, 10)) ? "bzip2" : undefined;
}

/** A file's bytes with any gzip or bzip2 undone. */
export function decompressed(content: Content): Iterable<Buffer> | AsyncIterable<Buffer> {
  const compression = compressionOf(content.head());
  if (!compression) return content.chunks();
  return compression === "bzip2"
    ? bunzip(inSteps(content))
    : inflated(content, createGunzip({ chunkSize: CHUNK_BYTES }));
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
  return errno === constants.Z_BUF_ERROR ? new CutShort() : new Damaged();
}

async function* inSteps(content: Content): AsyncGenerator<Buffer> {
  for await (const chunk of content.chunks()) {
    for (let at = 0; at < chunk.length; at += PACKED_STEP) yield chunk.subarray(at, at + PACKED_STEP);
  }
}
