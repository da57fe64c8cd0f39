import { closeSync, openSync, readSync, statSync } from "node:fs";
import { type Bytes, fileBytes } from "../sources/archives/bytes.ts";
import { diskPathOf, isWebLocation } from "../sources/location.ts";

/** Where the pages of a `PagedText` lie in the text as its source has it, line ends and all. It can be sent to a job. */
export interface TextOutline {
  /** The byte at which each page starts, and last the text's length. */
  starts: Uint32Array;
  isDivided: boolean;
  /** The text is the bytes of a file on disk, so any part of it can be read without the rest. */
  isPlain: boolean;
}

export interface SourceText extends TextOutline {
  /** Comes back short at the text's end. The bytes may last only until the next call. */
  read(start: number, end: number): Buffer;
}

/** Changes whenever the local file behind a location is written to or replaced. */
export function stampOf(location: string): string {
  if (isWebLocation(location)) return "";
  try {
    const { size, mtimeMs, ctimeMs } = statSync(diskPathOf(location));
    return `${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    // Whoever reads the file reports the cause.
    return "unreadable";
  }
}

export function textInMemory(outline: TextOutline, utf8: Uint8Array): SourceText {
  const bytes = Buffer.from(utf8.buffer, utf8.byteOffset, utf8.length);
  return { ...outline, read: (start, end) => bytes.subarray(start, end) };
}

const READ_AHEAD_BYTES = 20 * 1024;
// Fresh memory costs more than reading, so all texts on disk share this.
const room = Buffer.allocUnsafe(READ_AHEAD_BYTES);
let lastRead: { file: Bytes; start: number; bytes: Buffer } | undefined;

export function textOnDisk(outline: TextOutline, path: string): SourceText {
  return textInFile(outline, fileBytes(path, outline.starts.at(-1)));
}

/** Keeps the file open while `use` runs. Opening it for every read would be a third of a search's time. */
export function withTextOnDisk<Result>(outline: TextOutline, path: string, use: (text: SourceText) => Result): Result {
  const file = openSync(path, "r");
  const read: Bytes["read"] = (position, length, into) => {
    const buffer = into && length <= into.length ? into : Buffer.allocUnsafe(length);
    return buffer.subarray(0, readSync(file, buffer, 0, length, position));
  };
  try {
    return use(textInFile(outline, { size: outline.starts.at(-1) as number, read }));
  } finally {
    closeSync(file);
  }
}

function textInFile(outline: TextOutline, file: Bytes): SourceText {
  return {
    ...outline,
    read(start: number, wanted: number): Buffer {
      const end = Math.min(wanted, file.size);
      if (lastRead?.file !== file || start < lastRead.start || end > lastRead.start + lastRead.bytes.length) {
        lastRead = { file, start, bytes: file.read(start, Math.max(end - start, READ_AHEAD_BYTES), room) };
      }
      return lastRead.bytes.subarray(start - lastRead.start, end - lastRead.start);
    },
  };
}

/** Some bytes of a text, with the line ends that its pages have. */
export function textBetween(text: Pick<SourceText, "read">, start: number, end: number): string {
  return text.read(start, end).toString().replace(/\r\n?/g, "\n");
}

/** What `textOfPage` gives for the page, counted from 1. */
export function sourcePage(text: SourceText, number: number): string {
  const page = textBetween(text, text.starts[number - 1], text.starts[number]);
  return page.slice(0, page.length - (/\n?\f?$/.exec(page.slice(-2)) as string[])[0].length);
}

/** The page, counted from 1, on which a byte lies. */
export function pageAt({ starts }: TextOutline, byte: number): number {
  let low = 1;
  for (let high = starts.length - 1; low < high; ) {
    const middle = (low + high) >> 1;
    if (starts[middle] <= byte) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Gives the page of each of some ascending bytes, and the offset in that page's text as `slice` counts. */
export function placesIn(text: SourceText): (byte: number) => { page: number; start: number } {
  let last = { page: 0, start: 0, byte: 0 };
  return (byte) => {
    const page = pageAt(text, byte);
    const from = page === last.page && byte >= last.byte ? last : { start: 0, byte: text.starts[page - 1] };
    last = { page, start: from.start + textBetween(text, from.byte, byte).length, byte };
    return { page, start: last.start };
  };
}
