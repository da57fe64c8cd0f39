import { createHash } from "node:crypto";
import { closeSync, existsSync, openSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { GleanerError } from "../../errors.ts";
import { type Bytes, type Content, fileBytes } from "./bytes.ts";
import { decompressed } from "./compression.ts";
import { CutShort } from "./faults.ts";
import { scratchFolder } from "./scratch.ts";

const ALWAYS_KEPT = 2;
const MOST_KEPT = 64;
const MOST_KEPT_BYTES = 2 ** 31;
const WAIT_MS = 20;
/** A thread that has written nothing for this long was stopped. */
const STALLED_MS = 30_000;

export function spoolPath(identity: string): string {
  return join(scratchFolder(), createHash("sha256").update(identity).digest("hex").slice(0, 32));
}

/**
 * A compressed stream can only be read from its start. It is decompressed once into one scratch file, in which every
 * thread can then go straight to any member. A stream that is cut short gives what came before the cut.
 */
export async function spool(content: Content, path: string, signal?: AbortSignal): Promise<Bytes> {
  const partial = `${path}.part`;
  while (!existsSync(path)) {
    const file = claim(partial);
    if (file === undefined) {
      await setTimeout(WAIT_MS, undefined, { signal });
      continue;
    }
    try {
      makeRoom();
      await write(content, file, signal).finally(() => closeSync(file));
      renameSync(partial, path);
    } catch (error) {
      rmSync(partial, { force: true });
      if ((error as NodeJS.ErrnoException).code !== "ENOSPC") throw error;
      throw new GleanerError(
        "the temporary folder has no room for its contents; set TMPDIR (TEMP on Windows) to a larger disk",
      );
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

async function write(content: Content, file: number, signal?: AbortSignal): Promise<void> {
  try {
    for await (const chunk of decompressed(content)) {
      signal?.throwIfAborted();
      writeFileSync(file, chunk);
    }
  } catch (error) {
    if (!(error instanceof CutShort)) throw error;
  }
}

function makeRoom(): void {
  const folder = scratchFolder();
  const spools = readdirSync(folder)
    .filter((name) => !name.endsWith(".part"))
    .map((name) => ({ path: join(folder, name), stats: statSync(join(folder, name), { throwIfNoEntry: false }) }))
    .sort((one, other) => (other.stats?.mtimeMs ?? 0) - (one.stats?.mtimeMs ?? 0));
  let kept = 0;
  for (const [age, { path, stats }] of spools.entries()) {
    kept += stats?.size ?? 0;
    if (age >= ALWAYS_KEPT && (kept > MOST_KEPT_BYTES || age >= MOST_KEPT)) rmSync(path, { force: true });
  }
}
