import { createHash } from "node:crypto";
import {
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate, setTimeout } from "node:timers/promises";
import { removeIfPossible } from "../../basics/abandoned.ts";
import { GleanerError } from "../../basics/errors.ts";
import { scratchFolder } from "../../jobs/scratch.ts";
import { type Bytes, type Content, fileBytes } from "./bytes.ts";
import { decompressed } from "./compression.ts";
import { CutShort } from "./faults.ts";

type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

/** How much a folder of remakeable files may hold. */
export interface Keeping {
  mostBytes: number;
  mostFiles: number;
  /** What to say if the disk is full. */
  noRoom: string;
  signal?: AbortSignal;
}

const ARCHIVES: Keeping = {
  mostBytes: 2 ** 31,
  mostFiles: 64,
  noRoom: "the temporary folder has no room for its contents; set TMPDIR (TEMP on Windows) to a larger disk",
};
const ALWAYS_KEPT = 2;
const PAUSE_INTERVAL_MS = 20;
/** A file that was asked for as lately as this is about to be read. */
const IN_USE_MS = 10_000;
const CLEARING_INTERVAL_MS = 1000;
const WAIT_MS = 20;
/** A thread that has written nothing for this long was stopped. */
const STALLED_MS = 30_000;

let cleared = 0;

export function spoolPath(identity: string): string {
  return join(scratchFolder("archives"), createHash("sha256").update(identity).digest("hex").slice(0, 32));
}

/** Keeps a scratch file from being cleared away for a while. False if it is not there. */
export function holdSpool(path: string): boolean {
  try {
    utimesSync(path, new Date(), new Date());
    return true;
  } catch {
    return existsSync(path);
  }
}

/**
 * A compressed stream can only be read from its start. It is decompressed once into one scratch file, in which every
 * thread can then go straight to any member. A stream that is cut short gives what came before the cut.
 */
export function spool(content: Content, path: string, signal?: AbortSignal): Promise<Bytes> {
  async function* chunks(): AsyncGenerator<Buffer> {
    try {
      yield* decompressed(content);
    } catch (error) {
      if (!(error instanceof CutShort)) throw error;
    }
  }
  return keptFile(path, chunks, { ...ARCHIVES, signal });
}

/** The file at `path`, which one thread writes from `chunks` if it is not there. The others wait for it. */
export async function keptFile(path: string, chunks: () => Chunks, keeping: Keeping): Promise<Bytes> {
  const { signal } = keeping;
  const partial = `${path}.part`;
  while (!holdSpool(path)) {
    const file = claim(partial);
    if (file === undefined) {
      await setTimeout(WAIT_MS, undefined, { signal });
      continue;
    }
    try {
      makeRoom(dirname(path), keeping);
      await write(chunks(), file, signal).finally(() => closeSync(file));
      renameSync(partial, path);
    } catch (error) {
      rmSync(partial, { force: true });
      // Another thread finished just before the claim, and Windows does not replace a file that is being read.
      if (existsSync(path)) continue;
      throw (error as NodeJS.ErrnoException).code === "ENOSPC" ? new GleanerError(keeping.noRoom) : error;
    }
  }
  return fileBytes(path);
}

/** Undefined while another thread is writing the file. */
function claim(partial: string): number | undefined {
  try {
    return openSync(partial, "wx");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    const written = statSync(partial, { throwIfNoEntry: false })?.mtimeMs;
    if (written && Date.now() - written > STALLED_MS) rmSync(partial, { force: true });
    return undefined;
  }
}

async function write(chunks: Chunks, file: number, signal?: AbortSignal): Promise<void> {
  let paused = Date.now();
  for await (const chunk of chunks) {
    writeFileSync(file, chunk);
    if (Date.now() - paused < PAUSE_INTERVAL_MS) continue;
    // Chunks that are made without waiting for the disk would keep a signal to stop from being heard.
    await setImmediate();
    signal?.throwIfAborted();
    paused = Date.now();
  }
}

/** Removes the files that have gone unused the longest. */
function makeRoom(folder: string, { mostBytes, mostFiles }: Keeping): void {
  if (Date.now() - cleared < CLEARING_INTERVAL_MS) return;
  cleared = Date.now();
  const spools = readdirSync(folder)
    .filter((name) => !name.endsWith(".part"))
    .map((name) => ({ path: join(folder, name), stats: statSync(join(folder, name), { throwIfNoEntry: false }) }))
    .sort((one, other) => (other.stats?.mtimeMs ?? 0) - (one.stats?.mtimeMs ?? 0));
  let kept = 0;
  for (const [age, { path, stats }] of spools.entries()) {
    kept += stats?.size ?? 0;
    const isSpare = age >= ALWAYS_KEPT && (kept > mostBytes || age >= mostFiles);
    if (isSpare && cleared - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) > IN_USE_MS)
      removeIfPossible(path);
  }
}
