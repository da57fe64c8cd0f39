import type { SqlValue } from "../project/database.ts";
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
export function storeFile(project: Project, file: SourceFile): number {
  const sql = "UPDATE files SET size = ?, modified = ?, changed = ?, problem = ? WHERE location = ? RETURNING key";
  return project.database.transaction(
    () => project.database.value<number>(sql, ...valuesOf(file)) ?? addFile(project, file),
  );
}

export function addFile(project: Project, file: SourceFile): number {
  const sql = "INSERT INTO files (size, modified, changed, problem, location) VALUES (?, ?, ?, ?, ?)";
  return project.database.run(sql, ...valuesOf(file));
}

function valuesOf({ size, modified, changed, problem, location }: SourceFile): SqlValue[] {
  return [size, modified, changed || null, problem ?? null, location];
}
