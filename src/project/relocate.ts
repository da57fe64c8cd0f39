import { existsSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { GleanerError } from "../basics/errors.ts";
import type { Project } from "./project.ts";

/** Matches a location at or inside ?1. Either slash counts, since the project may come from another system. */
export const isUnder = (location: string): string =>
  `(${location} = ?1 OR substr(${location}, 1, length(?1) + 1) IN (?1 || '/', ?1 || '\\'))`;

const IMAGE_LOCATION = "(image ->> 'location')";

/** The folders and files that were imported, as absolute paths. */
export function sourceRoots(project: Project): string[] {
  return JSON.parse(project.setting("sources") ?? "[]");
}

export function rememberSourceRoots(project: Project, roots: readonly string[]): void {
  project.database.transaction(() => {
    project.saveSetting("sources", JSON.stringify([...new Set([...sourceRoots(project), ...roots])]));
  });
}

/** Points the project at `to` for every source file that was at or inside `from`. Returns how many there are. */
export function relocateSources(project: Project, from: string, to: string): number {
  const { database } = project;
  const countUnder = (path: string): number =>
    database.value<number>(`SELECT count(*) FROM files WHERE ${isUnder("location")}`, path) as number;
  const asTyped = from.replace(/[\\/]+$/, "");
  const newPlace = resolve(to);
  const oldPlace = countUnder(asTyped) > 0 ? asTyped : resolve(from);
  if (!existsSync(newPlace))
    throw new GleanerError(`${newPlace} does not exist. Give the place where the files are now.`);
  const count = countUnder(oldPlace);
  if (count === 0) {
    throw new GleanerError(`No source file was under ${oldPlace}. The sources are: ${sourceRoots(project).join(", ")}`);
  }
  repoint(project, oldPlace, newPlace);
  return count;
}

function repoint(project: Project, from: string, to: string): void {
  const { database } = project;
  const oldSeparator = from.startsWith("/") ? "/" : "\\";
  const moved = (location: string): string => `?2 || moved_path(substr(${location}, length(?1) + 1))`;
  // Only the path on disk changes its slashes; what follows "//" lies inside an archive.
  database.define("moved_path", (rest: string): string =>
    rest.replace(/^.*?(?=\/\/|$)/s, (onDisk) => onDisk.replaceAll(oldSeparator, sep)),
  );
  database.transaction(() => {
    database.run(
      `UPDATE OR IGNORE files SET location = ${moved("location")}, changed = NULL WHERE ${isUnder("location")}`,
      from,
      to,
    );
    database.run(
      `UPDATE all_pages SET image = json_set(json_remove(image, '$.changed'), '$.location', ${moved(IMAGE_LOCATION)}) WHERE ${isUnder(IMAGE_LOCATION)}`,
      from,
      to,
    );
    database.run(`UPDATE OR IGNORE catalogue_sources SET root = ${moved("root")} WHERE ${isUnder("root")}`, from, to);
    const roots = sourceRoots(project).map((root) =>
      root === from || root.startsWith(from + oldSeparator)
        ? to + root.slice(from.length).replaceAll(oldSeparator, sep)
        : root,
    );
    project.saveSetting("sources", JSON.stringify([...new Set(roots)]));
  });
}

/** Finds the sources that moved along with the project, by where they lay relative to it. */
export function followMove(project: Project): void {
  const before = project.setting("folder");
  if (before === project.folder) return;
  project.database.transaction(() => {
    for (const root of before && isAbsolute(before) ? sourceRoots(project) : []) {
      const beside = resolve(project.folder, relative(before as string, root));
      if (isAbsolute(root) && !existsSync(root) && existsSync(beside)) repoint(project, root, beside);
    }
    project.saveSetting("folder", project.folder);
  });
}
