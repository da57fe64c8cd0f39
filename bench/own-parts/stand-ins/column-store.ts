import { oncePerKey } from "../../../src/basics/collections.ts";
import { columnSql } from "../../../src/catalogue/columns.ts";
import type { Project } from "../../../src/project/project.ts";
import { foldForSearch } from "../../../src/text/wildcards.ts";

export * from "../../../src/catalogue/column-store.ts";

/** Asks SQLite for the column each time. */
export function itemsWhere(project: Project, column: string, fits: (folded: string) => boolean): number[] {
  const from = `(SELECT key, ${columnSql(project, column)} AS cell FROM items) WHERE cell IS NOT NULL`;
  const [keys, cells] = project.database.gatherColumns<string | number>(["key", "cell"], from);
  const isFitting = oncePerKey((cell: string) => cell !== "" && fits(foldForSearch(cell)));
  return keys.filter((_, at) => isFitting(String(cells[at]))) as number[];
}
