import { Readable } from "node:stream";
import { ZipFile } from "yazl";
import type { FolderFile } from "./formats.ts";

/** Asks for each file only once the reader has taken the one before, so memory stays flat. */
export function zipped(files: AsyncIterable<FolderFile>, folder: string): AsyncIterable<Uint8Array> {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  const fill = async (): Promise<void> => {
    for await (const { name, content } of files) {
      const source = Readable.from([Buffer.from(content)], { objectMode: false });
      zip.addReadStream(source, `${folder}/${name}`, { compress: typeof content === "string" });
      await new Promise<void>((resolve) => {
        const next = (): void => {
          output.off("close", next);
          resolve();
        };
        source.once("end", next);
        output.once("close", next);
      });
      if (output.destroyed) return;
    }
    zip.end();
  };
  return {
    [Symbol.asyncIterator](): AsyncIterator<Uint8Array> {
      fill().catch((error) => output.destroy(error));
      return output[Symbol.asyncIterator]();
    },
  };
}
