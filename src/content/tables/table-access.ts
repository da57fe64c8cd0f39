import { join } from "node:path";
import { oncePerKey } from "../../basics/collections.ts";
import type { ColumnNames } from "../../formats/table/catalogue-columns.ts";
import type { Project } from "../../project/project.ts";

/** What it takes to go straight to any row of a table of texts. It can be sent to a job. */
export interface TableAccess {
  /** The folder in which its index, and any unpacked copy of it, are kept. */
  cache: string;
  columns: ColumnNames;
}

const SETTING = "table of texts ";

export function tableAccess(project: Project, columns: ColumnNames): TableAccess {
  const named = Object.entries(columns).filter(([, name]) => name);
  return { cache: join(project.cacheFolder, "tables"), columns: Object.fromEntries(named.sort()) };
}

/** Notes that a file is a table of texts, and which columns the user named. */
export function rememberTable(project: Project, file: number, { columns }: TableAccess): void {
  project.saveSetting(SETTING + file, JSON.stringify(columns));
}

/** For a file that now holds something else. */
export function forgetTable(project: Project, location: string): void {
  project.database.run(
    "DELETE FROM settings WHERE name = ? || (SELECT key FROM files WHERE location = ?)",
    SETTING,
    location,
  );
}

/** Tells for a location whether it was imported as a table of texts. Undefined if none was. */
export function tableFinder(project: Project): ((location: string) => TableAccess | undefined) | undefined {
  const { database } = project;
  if (!database.get("SELECT 1 FROM settings WHERE name > ?1 AND name < ?1 || ':'", SETTING)) return undefined;
  const find = oncePerKey((location: string) => {
    const sql = "SELECT value FROM files JOIN settings ON name = ? || key WHERE location = ?";
    const columns = database.value<string>(sql, SETTING, location);
    return columns === undefined ? null : tableAccess(project, JSON.parse(columns));
  });
  return (location) => find(location) ?? undefined;
}
