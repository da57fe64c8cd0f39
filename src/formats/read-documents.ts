import { GleanerError } from "../basics/errors.ts";
import type { Format, FormatInput } from "./format.ts";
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
