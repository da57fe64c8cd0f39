import { closeSync, openSync, readSync, statSync } from "node:fs";

/** Bytes that can be read at any position. A read past the end comes back short. */
export interface Bytes {
  size: number;
  /** May put them in `room`, if that is large enough. */
  read(position: number, length: number, room?: Buffer): Buffer;
}

/** A file on disk or in an archive, as it is before any gzip or bzip2 of its own is undone. */
export interface Content {
  size: number;
  /** Its first few thousand bytes, at little cost. */
  head(): Buffer;
  chunks(): Iterable<Buffer> | AsyncIterable<Buffer>;
  /** Present where no archive has compressed it. */
  stored?: Bytes;
}

export interface Member extends Content {
  /** Its path within the archive, with forward slashes. */
  name: string;
  /** Why it cannot be read. */
  problem?: string;
}

/** Enough to see past the comments and declarations with which XML may begin. */
export const HEAD_BYTES = 8192;
/** A file up to this size is read in one go. */
export const WHOLE_BYTES = 2 ** 24;
export const CHUNK_BYTES = 2 ** 18;

export function bufferBytes(buffer: Buffer): Bytes {
  return { size: buffer.length, read: (position, length) => buffer.subarray(position, position + length) };
}

/** Holds no file open between reads, so nothing has to close it. */
export function fileBytes(path: string, size: number = statSync(path).size): Bytes {
  const read = (position: number, length: number, room?: Buffer): Buffer => {
    const wanted = Math.max(0, Math.min(length, size - position));
    const buffer = room && wanted <= room.length ? room.subarray(0, wanted) : Buffer.allocUnsafe(wanted);
    const file = openSync(path, "r");
    try {
      let filled = 0;
      for (let got = -1; got !== 0 && filled < buffer.length; filled += got) {
        got = readSync(file, buffer, filled, buffer.length - filled, position + filled);
      }
      return buffer.subarray(0, filled);
    } finally {
      closeSync(file);
    }
  };
  return { size, read };
}

export function slice(bytes: Bytes, start: number, size: number): Bytes {
  return {
    size,
    read: (position, length) => bytes.read(start + position, Math.max(0, Math.min(length, size - position))),
  };
}

export function storedContent(stored: Bytes): Content {
  return {
    size: stored.size,
    stored,
    head: () => stored.read(0, HEAD_BYTES),
    *chunks(): Generator<Buffer> {
      const step = stored.size <= WHOLE_BYTES ? WHOLE_BYTES : CHUNK_BYTES;
      for (let position = 0; position < stored.size; position += step) yield stored.read(position, step);
    },
  };
}

/** A member's name as locations spell it. Nothing is ever written to it, but it must not point outside either. */
export function memberName(written: string): { name: string; problem?: string } {
  const parts = written
    .normalize("NFC")
    .split(/[/\\]/)
    .filter((part) => part !== "" && part !== ".");
  return { name: parts.join("/"), problem: parts.includes("..") ? "its path leads out of its archive" : undefined };
}
