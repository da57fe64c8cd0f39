import { readFile } from "node:fs/promises";
import { GleanerError, messageOf } from "../basics/errors.ts";
import {
  type Bytes,
  bufferBytes,
  type Content,
  fileBytes,
  HEAD_BYTES,
  storedContent,
  WHOLE_BYTES,
} from "./archives/bytes.ts";
import { compressionOf, decompressed } from "./archives/compression.ts";
import { INSIDE, isWebLocation, nameOf, withoutCompression } from "./location.ts";

/** A file on disk or in an archive, with any gzip or bzip2 undone. */
export interface OpenFile {
  location: string;
  /** Less any compression extension. */
  name: string;
  /** Its start. A small file is read whole for this, and only once. */
  head(): Promise<Buffer>;
  bytes(): Promise<Buffer>;
  chunks(): AsyncIterable<Buffer>;
  /** Its bytes, to be read at any place, unless they are compressed. */
  stored(): Promise<Bytes | undefined>;
}

const MOST_FILE_BYTES = 500_000_000;

/** Fresh memory costs more than reading, so a caller that is done with each file before the next can lend it `room`. */
export function openFile(location: string, room?: Buffer): OpenFile {
  let whole: Buffer | undefined;
  async function* chunks(): AsyncGenerator<Buffer> {
    if (whole) yield whole;
    else yield* decompressed(await contentAt(location));
  }
  /** Keeps the file if it ends within `most` bytes; otherwise gives its first chunk. */
  const load = async (most: number): Promise<Buffer> => {
    const content = await contentAt(location, { room });
    // Joining the chunks of a large file would take twice its size.
    if (content.stored && content.size > WHOLE_BYTES && content.size <= most && !compressionOf(content.head())) {
      whole = content.stored.read(0, content.size);
      return whole;
    }
    const read: Buffer[] = [];
    let length = 0;
    for await (const chunk of decompressed(content)) {
      length += chunk.length;
      read.push(chunk);
      if (Math.max(length, content.size) > most) return read[0];
    }
    whole = read.length === 1 ? read[0] : Buffer.concat(read);
    return whole;
  };
  return {
    location,
    name: withoutCompression(nameOf(location)),
    head: async (): Promise<Buffer> => (whole ?? (await load(WHOLE_BYTES))).subarray(0, HEAD_BYTES),
    async bytes(): Promise<Buffer> {
      if (!whole) await load(MOST_FILE_BYTES);
      if (!whole) throw new GleanerError("it is larger than the limit of 500 MB for one book or table; split it");
      return whole;
    },
    chunks,
    async stored(): Promise<Bytes | undefined> {
      const content = await contentAt(location);
      return compressionOf(content.head()) ? undefined : content.stored;
    },
  };
}

/** The start of a file, without reading the rest. Empty if it cannot be read. */
export async function peek(location: string): Promise<Buffer> {
  try {
    const content = await contentAt(location);
    const head = content.head();
    if (!compressionOf(head)) return head.subarray(0, HEAD_BYTES);
    for await (const chunk of decompressed(content)) return chunk.subarray(0, HEAD_BYTES);
  } catch {
    // Whoever reads the file reports the cause.
  }
  return Buffer.alloc(0);
}

/** With `whole`, a small file on disk is read at once: looking at its start and then at all of it would open it twice. */
async function contentAt(location: string, whole?: { room?: Buffer }): Promise<Content> {
  if (isWebLocation(location)) throw new GleanerError("it is on the web, and a local file never causes a download");
  if (location.includes(INSIDE)) return (await import("./archives/archive.ts")).memberAt(location);
  const file = fileBytes(location);
  return storedContent(whole && file.size <= WHOLE_BYTES ? bufferBytes(file.read(0, file.size, whole.room)) : file);
}

const CAUSES: Record<string, string> = {
  ENOENT: "it does not exist",
  EACCES: "you have no permission to read it",
  EPERM: "you have no permission to read it",
  EISDIR: "it is a folder, not a file",
  EBUSY: "another program has locked it",
};

/** Why a file could not be read, in words that follow its name. */
export function fileProblem(error: unknown): string {
  if (error instanceof GleanerError) return error.message;
  return CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
}

/** Reads a file that the user named, so that a failure names it too. */
export async function readNamedFile<Result>(
  path: string,
  read: (bytes: Buffer) => Result | Promise<Result>,
): Promise<Result> {
  try {
    // Read directly, since it may be a pipe.
    return await read(await readFile(path));
  } catch (error) {
    throw new GleanerError(`Cannot use ${path}: ${fileProblem(error).replace(/\.?$/, ".")}`, { cause: error });
  }
}
