import { statSync } from "node:fs";
import type { Project } from "../project/project.ts";
import { diskPathOf, isFolder, isWebLocation } from "../sources/location.ts";

/** The local files behind the project's items that are gone, or not as they were when they were read. */
export function changedSources(project: Project): { missing: string[]; changed: string[] } {
  const [missing, changed] = [new Set<string>(), new Set<string>()];
  const files = project.database.gather<[string, number]>(
    "json_array(location, modified)",
    "files WHERE key IN (SELECT file FROM items)",
  );
  for (const [location, modified] of files.filter(([place]) => !isWebLocation(place))) {
    const path = diskPathOf(location);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) missing.add(path);
    // JSON keeps a time to the millisecond only.
    else if (!isFolder(path) && stats.mtimeMs > modified + 1) changed.add(path);
  }
  return { missing: [...missing], changed: [...changed] };
}
