import type { Project } from "../project/project.ts";
import { isWebLocation } from "../sources/location.ts";

/** Stands for every remote source, since an item's address need not lie under that of its collection. */
export const ANY_ADDRESS = "https://";

/** The roots by which a file may have been imported: itself, and each folder and archive above it. */
export function rootsAbove(location: string): string[] {
  if (isWebLocation(location)) return [ANY_ADDRESS];
  return [location, ...[...location.matchAll(/[/\\]/g)].map(({ index }) => location.slice(0, Math.max(1, index)))];
}

/** SQL for whether the catalogue with the key `file` describes what lies under `roots`, a JSON list. */
export function describesSql(file: string, roots: string): string {
  return `(NOT EXISTS (SELECT 1 FROM catalogue_sources AS given WHERE given.file = ${file}) OR EXISTS (
    SELECT 1 FROM json_each(${roots}) CROSS JOIN catalogue_sources AS given ON given.file = ${file} AND given.root = value))`;
}

export function describes(project: Project, catalogue: number, location: string): boolean {
  const sql = `SELECT ${describesSql("?1", "?2")}`;
  return project.database.value(sql, catalogue, JSON.stringify(rootsAbove(location))) === 1;
}

export function sourcesOfCatalogue(project: Project, catalogue: number): string[] {
  return project.database.gather("root", "catalogue_sources WHERE file = ?", catalogue);
}

export function addCatalogueSources(project: Project, catalogue: number, roots: readonly string[]): void {
  const sql = "INSERT OR IGNORE INTO catalogue_sources (file, root) SELECT ?, value FROM json_each(?)";
  project.database.run(sql, catalogue, JSON.stringify(roots));
}

/** A file that moves is still described by the catalogues that it was given with. */
export function keepCatalogues(project: Project, from: string, to: string): void {
  const catalogues = project.database.gather<number>(
    "file",
    "(SELECT DISTINCT file FROM catalogue_sources WHERE root IN (SELECT value FROM json_each(?)))",
    JSON.stringify(rootsAbove(from)),
  );
  for (const file of catalogues)
    if (!describes(project, file, to)) addCatalogueSources(project, file, rootsAbove(to).slice(0, 1));
}
