import { GleanerError } from "../basics/errors.ts";
import { decodeText, isWide } from "./decode-text.ts";
import { LIMITS } from "./limits.ts";

export type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

const NEWLINE = 0x0a;

/** A text file in pieces that each end with the byte `boundary`, so that no character is cut in two. */
export async function* textPieces(chunks: Chunks, boundary: number): AsyncGenerator<Buffer> {
  let held: Buffer[] = [];
  let heldBytes = 0;
  let wide: boolean | undefined;
  for await (const chunk of chunks) {
    wide ??= isWide(chunk);
    const end = wide ? 0 : chunk.lastIndexOf(boundary) + 1;
    if (end > 0) {
      const whole = chunk.subarray(0, end);
      yield heldBytes > 0 ? Buffer.concat([...held, whole]) : whole;
      held = [];
      heldBytes = 0;
    }
    held.push(chunk.subarray(end));
    heldBytes += chunk.length - end;
    if (heldBytes > LIMITS.tokenBytes) {
      throw new GleanerError(
        wide ? "it is UTF-16 and over 64 MB: save it as UTF-8" : "it has a line or tag of over 64 MB",
      );
    }
  }
  if (heldBytes > 0) yield Buffer.concat(held);
}

/** A text file's lines, many at a time. */
export async function* lineBatches(chunks: Chunks): AsyncGenerator<string[]> {
  for await (const piece of textPieces(chunks, NEWLINE)) {
    yield decodeText(piece)
      .replace(/\r?\n$/, "")
      .split(/\r\n?|\n/);
  }
}
