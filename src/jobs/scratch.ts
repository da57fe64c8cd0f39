import { lstatSync, mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isMainThread } from "node:worker_threads";
import { removeAbandoned, removeIfPossible } from "../basics/abandoned.ts";
import { GleanerError } from "../basics/errors.ts";

const folderOf = (pid: number): string => join(tmpdir(), `gleaner-scratch-${pid}`);

// Any thread may make the folder, but only this one sees the process end.
if (isMainThread) process.once("exit", () => removeIfPossible(folderOf(process.pid)));

/** A private folder that this process's threads share, and that goes when the process does. */
export function scratchFolder(purpose: string): string {
  const own = folderOf(process.pid);
  if (mkdirSync(own, { recursive: true, mode: 0o700 })) removeAbandoned(tmpdir(), /^gleaner-scratch-(\d+)$/);
  if (!isOurs(own)) throw new GleanerError(`${own} belongs to someone else; set TMPDIR to a folder of your own`);
  mkdirSync(join(own, purpose), { recursive: true });
  return join(own, purpose);
}

function isOurs(folder: string): boolean {
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  return Boolean(stats?.isDirectory()) && stats?.uid === (process.getuid?.() ?? stats?.uid);
}
