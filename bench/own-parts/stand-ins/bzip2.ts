import { createRequire } from "node:module";
import { PassThrough, pipeline, Readable } from "node:stream";

export function bunzip(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  const unbzip2 = createRequire(import.meta.url)("unbzip2-stream");
  return pipeline(Readable.from(chunks), unbzip2(), new PassThrough(), () => {});
}
