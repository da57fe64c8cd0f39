import type { Project } from "../../project/project.ts";
import type { SourceFile } from "../../sources/walk.ts";

/** A catalogue imported as a source makes an item of each record; otherwise it only describes items. */
export type CatalogueRole = "source" | "catalogue";

/** The file as the project knows it, if it was read without fault and has not changed since. */
export function unchangedFile(
  project: Project,
  { location, size, modified }: SourceFile,
): { role: CatalogueRole | null } | undefined {
  return project.database.get(
    "SELECT role FROM files WHERE location = ? AND size = ? AND modified = ? AND problem IS NULL",
    location,
    size,
    modified,
  );
}

/** Notes how a file was when it was read, and returns its key. */
export function storeFile(project: Project, { location, size, modified, problem }: SourceFile): number {
  return project.database.value<number>(
    `INSERT INTO files (location, size, modified, problem) VALUES (?1, ?2, ?3, ?4)
     ON CONFLICT DO UPDATE SET size = ?2, modified = ?3, problem = ?4 RETURNING key`,
    location,
    size,
    modified,
    problem ?? null,
  ) as number;
}
