import { existsSync } from "node:fs";
import type { Task } from "../basics/task.ts";
import { firstFew } from "../basics/wording.ts";
import { knownItems } from "../catalogue/content-identity.ts";
import type { Project } from "../project/project.ts";
import { diskPathOf } from "../sources/location.ts";
import type { SourceFile } from "../sources/walk.ts";

export interface SkippedFile {
  location: string;
  problem: string;
}

export interface ImportSummary {
  read: number;
  unchanged: number;
  newItems: number;
  skipped: SkippedFile[];
}

/** Keys are never used again, so this grows by one with each that is added. */
export function lastItemKey(project: Project): number {
  return project.database.value<number>("SELECT max(key) FROM all_items") ?? 0;
}

export function tellOfSkipped(files: readonly SourceFile[], task: Task): SkippedFile[] {
  return files.map(({ location, problem = "", partly }) => {
    task.onNotice?.(`Skipped ${partly ? "part of " : ""}${location}: ${problem.replace(/\.$/, "")}.`);
    return { location, problem };
  });
}

/** Their items stay, since a disk may only be unplugged. */
export function tellOfMissing(project: Project, items: readonly number[], task: Task): void {
  const missing = knownItems(
    project,
    "removed IS NULL AND all_items.key IN (SELECT value FROM json_each(?))",
    JSON.stringify(items),
  )
    .filter(({ location }) => location !== null && !existsSync(diskPathOf(location)))
    .map(({ id }) => id);
  if (missing.length === 0) return;
  task.onNotice?.(
    `No longer found the files of ${firstFew(missing, 5)}. They keep their labels, and stay until you run: gleaner remove ID`,
  );
}
