import { lstatSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isMainThread } from "node:worker_threads";
import { GleanerError } from "../errors.ts";

const PREFIX = "gleaner-scratch-";

const folderOf = (pid: number): string => join(tmpdir(), `${PREFIX}${pid}`);

// Any thread may make the folder, but only this one sees the process end.
if (isMainThread) process.once("exit", () => remove(folderOf(process.pid)));

/** A private folder that this process's threads share, and that goes when the process does. */
export function scratchFolder(purpose: string): string {
  const own = folderOf(process.pid);
  if (mkdirSync(own, { recursive: true, mode: 0o700 })) removeAbandoned();
  if (!isOurs(own)) throw new GleanerError(`${own} belongs to someone else; set TMPDIR to a folder of your own`);
  mkdirSync(join(own, purpose), { recursive: true });
  return join(own, purpose);
}

function isOurs(folder: string): boolean {
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  return Boolean(stats?.isDirectory()) && stats?.uid === (process.getuid?.() ?? stats?.uid);
}

function remove(folder: string): void {
  try {
    if (isOurs(folder)) rmSync(folder, { recursive: true, force: true, maxRetries: 2 });
  } catch {
    // Windows keeps a file that a thread still has open. A later process removes it.
  }
}

/** What killed processes left behind. */
function removeAbandoned(): void {
  for (const name of readdirSync(tmpdir())) {
    const pid = name.startsWith(PREFIX) ? Number(name.slice(PREFIX.length)) : 0;
    try {
      if (pid > 0) process.kill(pid, 0);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ESRCH") remove(folderOf(pid));
    }
  }
}
