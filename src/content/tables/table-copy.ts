// Parquet, CSV and compressed tables cannot be entered at a row, so their rows are copied into a form that can:
// for each, its description as JSON, a byte that UTF-8 never has, its text, and another such byte.
import type { Document, Format, FormatInput } from "../../formats/format.ts";
import { checkExpansion } from "../../sources/archives/faults.ts";
import { fileProblem } from "../../sources/open-file.ts";
import { Faults } from "../faults.ts";

export const ROW_END = 0xff;
const TEXT_START = 0xfe;
const WRITE_BYTES = 2 ** 20;
const LONG_TEXT_BYTES = 2 ** 15;

/** The copy's last row is no document, but says what could not be read. */
export interface CopyEnding {
  isEnding: true;
  problem?: string;
}

export async function* copiedRows(format: Format, input: FormatInput, sourceBytes: number): AsyncGenerator<Buffer> {
  const read = await format.load();
  const faults = new Faults();
  const parts: Uint8Array[] = [];
  const [textStart, rowEnd] = [Buffer.of(TEXT_START), Buffer.of(ROW_END)];
  let waiting = 0;
  let written = 0;
  let rows = 0;
  const add = (description: object, utf8: Uint8Array = Buffer.alloc(0)): void => {
    const json = Buffer.from(JSON.stringify(description));
    parts.push(json, textStart, utf8, rowEnd);
    waiting += json.length + utf8.length;
    rows++;
  };
  let fatal: string | undefined;
  try {
    for await (const { utf8, ...document } of read({ ...input, textOnly: true, onFault: faults.add })) {
      // A row that could not be read keeps its place.
      while (rows < (document.row ?? 0)) add({});
      add(document, utf8);
      if (waiting < WRITE_BYTES) continue;
      written += waiting;
      checkExpansion(written, sourceBytes);
      waiting = 0;
      yield* inFewWrites(parts.splice(0));
    }
  } catch (error) {
    // A disk that fails now may work later, so that must not be kept.
    if (rows === 0 || (error as NodeJS.ErrnoException).syscall) throw error;
    fatal = fileProblem(error);
  }
  add({ isEnding: true, problem: fatal ?? faults.summary() } satisfies CopyEnding);
  yield* inFewWrites(parts);
}

/** Joins small parts, and spares long texts the copy. */
function* inFewWrites(parts: readonly Uint8Array[]): Generator<Buffer> {
  let start = 0;
  for (const [at, part] of parts.entries()) {
    if (part.length < LONG_TEXT_BYTES) continue;
    yield Buffer.concat(parts.slice(start, at));
    yield Buffer.from(part.buffer, part.byteOffset, part.length);
    start = at + 1;
  }
  yield Buffer.concat(parts.slice(start));
}

export function copiedRow(bytes: Buffer): Partial<Document & CopyEnding> {
  const start = bytes.indexOf(TEXT_START);
  const document = JSON.parse(bytes.toString("utf8", 0, start));
  return start + 2 < bytes.length ? { ...document, utf8: bytes.subarray(start + 1, -1) } : document;
}
