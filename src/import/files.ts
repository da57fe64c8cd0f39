import type { Project } from "../project/project.ts";
import type { SourceFile } from "../sources/walk.ts";

/** A catalogue imported as a source makes an item of each record; otherwise it only describes items. */
export type CatalogueRole = "source" | "catalogue";

/** The file as the project knows it, if it was read without fault and has not changed since. */
export function unchangedFile(
  project: Project,
  { location, size, modified, changed }: SourceFile,
): { role: CatalogueRole | null } | undefined {
  const known = project.database.get<{ key: number; role: CatalogueRole | null; changed: number | null }>(
    "SELECT key, role, changed FROM files WHERE location = ? AND size = ? AND modified = ? AND problem IS NULL",
    location,
    size,
    modified,
  );
  // Relocating forgets when a file last changed, which moving it to another disk alters.
  if (known?.changed === null && changed) {
    project.database.run("UPDATE files SET changed = ? WHERE key = ?", changed, known.key);
  }
  return (known?.changed ?? changed) === changed || !changed ? known : undefined;
}

/** Notes how a file was when it was read, and returns its key. */
export function storeFile(project: Project, { location, size, modified, changed, problem }: SourceFile): number {
  const { database } = project;
  const state = [size, modified, changed || null, problem ?? null];
  return database.transaction(() => {
    const known = database.value<number>("SELECT key FROM files WHERE location = ?", location);
    if (known === undefined) {
      return database.run(
        "INSERT INTO files (size, modified, changed, problem, location) VALUES (?, ?, ?, ?, ?)",
        ...state,
        location,
      );
    }
    database.run("UPDATE files SET size = ?, modified = ?, changed = ?, problem = ? WHERE key = ?", ...state, known);
    return known;
  });
}
