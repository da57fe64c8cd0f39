import { GleanerError, messageOf } from "../../basics/errors.ts";
import type { Document, FormatInput } from "../format.ts";
import { SAMPLE } from "../table/text-columns.ts";
import { lineBatches } from "../text-pieces.ts";
import { entryReader, parseJson } from "./json.ts";

/** Reads one row, counted from 0. A row is any line that is not empty. */
export type LineReader = (line: string, row: number, onFault?: (cause: string) => void) => Document[];

export async function* readJsonLines(input: FormatInput): AsyncGenerator<Document> {
  const sample = new LineSample();
  let read: LineReader | undefined;
  let row = 0;
  const begin = (): Document[] => {
    const reader = sample.reader(input);
    read = reader;
    return sample.lines.splice(0).flatMap((line) => reader(line, row++, input.onFault));
  };
  try {
    for await (const lines of lineBatches(input.chunks())) {
      for (const line of lines) {
        if (line === "") continue;
        if (read) yield* read(line, row++, input.onFault);
        else if (sample.add(line)) yield* begin();
      }
    }
  } finally {
    // The rows before a cut are kept too.
    if (!read && sample.lines.length > 0) yield* begin();
  }
}

/** A file's first lines, by which all of them are read. */
export class LineSample {
  readonly lines: string[] = [];
  #characters = 0;

  /** Says whether there are enough. */
  add(line: string): boolean {
    this.#characters += line.length;
    return this.lines.push(line) >= SAMPLE.rows || this.#characters >= SAMPLE.bytes;
  }

  reader(input: Pick<FormatInput, "name" | "columns">): LineReader {
    let fault: unknown;
    const entries = this.lines.flatMap((line) => {
      try {
        return [parseJson(line)];
      } catch (error) {
        fault ??= error;
        return [];
      }
    });
    if (fault && entries.length === 0) throw fault;
    const read = entryReader(entries, input);
    return (line, row, onFault) => {
      try {
        return /\S/.test(line) ? read(parseJson(line), row) : [];
      } catch (error) {
        if (!(error instanceof GleanerError)) throw error;
        onFault?.(`row ${row + 1}: ${messageOf(error)}`);
        return [];
      }
    };
  }
}
