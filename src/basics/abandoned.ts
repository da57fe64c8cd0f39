import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";

/** Removes what killed runs left in `folder`: the entries whose name gives, through `pattern`, a dead process's id. */
export function removeAbandoned(folder: string, pattern: RegExp): void {
  for (const name of readdirSync(folder)) {
    const owner = pattern.exec(name)?.[1];
    if (owner && !isRunning(Number(owner))) removeIfPossible(join(folder, name));
  }
}

export function removeIfPossible(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 2 });
  } catch {
    // It is another user's, or still open on Windows. A later run tries again.
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
