import { GleanerError } from "../errors.ts";
import { HEAD_BYTES } from "../sources/archives/bytes.ts";
import type { Document, Format, FormatInput } from "./format.ts";
import { formats } from "./formats.ts";

export function formatOf(head: Buffer, name: string): Format {
  if (head.length === 0) throw new GleanerError("it is empty");
  return formats.find((format) => format.recognises(head, name)) as Format;
}

export function inputOf(bytes: Buffer, name: string, location: string = name): FormatInput {
  return {
    location,
    name,
    bytes: async (): Promise<Buffer> => bytes,
    async *chunks(): AsyncGenerator<Buffer> {
      yield bytes;
    },
  };
}

/** Reads a file of any format that is already in memory. */
export async function readBytes(bytes: Buffer, name: string, location: string = name): Promise<Document[]> {
  const read = await formatOf(bytes.subarray(0, HEAD_BYTES), name).load();
  const documents: Document[] = [];
  for await (const document of read(inputOf(bytes, name, location))) documents.push(document);
  return documents;
}
