import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { DATABASE_NAME } from "../project/project.ts";
import { fileProblem } from "./open-file.ts";

export interface SourceFile {
  location: string;
  size: number;
  modified: number;
  /** Why it cannot be read, if that is already plain. */
  problem?: string;
}

const SYSTEM_FILES = /^(\.|~\$|Thumbs\.db$|desktop\.ini$|__MACOSX$)/i;
const PROJECT_FILES = /^(gleaner\.sqlite.*|cache|backups)$/;

/** Every file at or under `roots`, in name order, less hidden files and a project's own. */
export function listFiles(roots: readonly string[]): SourceFile[] {
  const files = new Map<string, SourceFile>();
  const visitedFolders = new Set<string>();
  const visit = (location: string): void => {
    try {
      const stats = statSync(location);
      if (stats.isDirectory()) visitFolder(location);
      else {
        const problem = stats.isFile() ? undefined : "it is not a regular file";
        files.set(location, { location, size: stats.size, modified: stats.mtimeMs, problem });
      }
    } catch (error) {
      files.set(location, { location, size: 0, modified: 0, problem: fileProblem(error) });
    }
  };
  const visitFolder = (folder: string): void => {
    // Links can lead in a circle.
    const real = realpathSync(folder);
    if (visitedFolders.has(real)) return;
    visitedFolders.add(real);
    const isProject = existsSync(join(folder, DATABASE_NAME));
    for (const name of readdirSync(folder).sort()) {
      if (!SYSTEM_FILES.test(name) && !(isProject && PROJECT_FILES.test(name))) visit(join(folder, name));
    }
  };
  for (const root of roots) visit(root);
  return [...files.values()];
}
