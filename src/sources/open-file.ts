import { createReadStream, readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { GleanerError, messageOf } from "../errors.ts";

export interface OpenFile {
  location: string;
  name: string;
  bytes(): Promise<Buffer>;
  chunks(): AsyncIterable<Buffer>;
}

const MOST_FILE_BYTES = 500_000_000;

export function openFile(location: string): OpenFile {
  let whole: Buffer | undefined;
  return {
    location,
    name: basename(location),
    async bytes(): Promise<Buffer> {
      if (!whole && statSync(location).size > MOST_FILE_BYTES) {
        throw new GleanerError("it is larger than the limit of 500 MB for one book or table; split it");
      }
      whole ??= readFileSync(location);
      return whole;
    },
    chunks: (): AsyncIterable<Buffer> => createReadStream(location),
  };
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
  return CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
}

/** Reads a file that the user named, so that a failure names it too. */
export async function readNamedFile<Result>(
  path: string,
  read: (bytes: Buffer) => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await read(await openFile(path).bytes());
  } catch (error) {
    throw new GleanerError(`Cannot use ${path}: ${fileProblem(error).replace(/\.?$/, ".")}`, { cause: error });
  }
}
