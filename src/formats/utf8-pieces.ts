import { isUtf8 } from "node:buffer";
import { GleanerError } from "../errors.ts";
import { decodeText } from "./decode-text.ts";
import { LIMITS } from "./limits.ts";

export type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

const NEWLINE = 0x0a;
export const TAG_END = 0x3e;

export function isUtf16(head: Buffer): boolean {
  return (head[0] === 0xff && head[1] === 0xfe) || (head[0] === 0xfe && head[1] === 0xff);
}

/** A text file as UTF-8, in pieces that each end with the byte `boundary`, so that no character is cut in two. */
export async function* utf8Pieces(
  chunks: Chunks,
  boundary: number,
  decode: (bytes: Buffer) => string = decodeText,
): AsyncGenerator<Buffer> {
  const toUtf8 = (bytes: Buffer): Buffer => (isUtf8(bytes) ? bytes : Buffer.from(decode(bytes)));
  let held: Buffer[] = [];
  let heldBytes = 0;
  let wide: boolean | undefined;
  for await (const chunk of chunks) {
    wide ??= isUtf16(chunk);
    const end = wide ? 0 : chunk.lastIndexOf(boundary) + 1;
    if (end > 0) {
      const whole = chunk.subarray(0, end);
      yield toUtf8(heldBytes > 0 ? Buffer.concat([...held, whole]) : whole);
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
  if (heldBytes > 0) yield wide ? Buffer.from(decodeText(Buffer.concat(held))) : toUtf8(Buffer.concat(held));
}

/** A text file's lines, many at a time. */
export async function* lineBatches(chunks: Chunks): AsyncGenerator<string[]> {
  for await (const piece of utf8Pieces(chunks, NEWLINE)) {
    yield piece
      .toString()
      .replace(/^\uFEFF|\r?\n$/g, "")
      .split(/\r\n?|\n/);
  }
}
