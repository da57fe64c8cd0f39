import type { Task } from "../basics/task.ts";
import type { Project } from "../project/project.ts";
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
