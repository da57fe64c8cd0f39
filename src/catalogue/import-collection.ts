import type { Project } from "../project/project.ts";
import type { Task } from "../task.ts";
import { counted } from "../wording.ts";
import { type ImportOptions, type ImportSummary, importSources } from "./import/import-sources.ts";
import { countItems } from "./items.ts";
import { searchIndex } from "./search-index.ts";
import { countRowsWithoutFile } from "./unmatched.ts";

/** Imports sources into a project that is to last, so it also readies the catalogue search. */
export async function importCollection(
  project: Project,
  sources: readonly string[],
  options: ImportOptions = {},
  task: Task = {},
): Promise<ImportSummary> {
  const summary = await importSources(project, sources, options, task);
  searchIndex(project);
  if (options.catalogues?.length)
    tellOfUnmatched(project, "List them with: gleaner unmatched files, or gleaner unmatched rows", task);
  return summary;
}

export function tellOfUnmatched(project: Project, howToList: string, task: Task): void {
  const [files, rows] = [countItems(project, { without: "record" }), countRowsWithoutFile(project)];
  if (files + rows === 0) return;
  const noneMatched = files > 0 && !project.database.get("SELECT 1 FROM items WHERE catalogued AND file IS NOT NULL");
  task.onNotice?.(
    `${counted(files, "file")} without a catalogue row, ${counted(rows, "row")} without a file. ` +
      (noneMatched ? "No row matched: name the column that holds the files' names with --id-column." : howToList),
  );
}
