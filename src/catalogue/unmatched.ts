import { memo } from "../cache/memo.ts";
import type { CatalogueRecord } from "../formats/format.ts";
import { latestRevision } from "../project/change-log.ts";
import type { Project } from "../project/project.ts";

const WITHOUT_FILE = `
  NOT EXISTS (SELECT 1 FROM items WHERE items.key = records.item AND items.file IS NOT NULL)
  AND NOT EXISTS (SELECT 1 FROM all_items WHERE all_items.key = records.item AND removed IS NOT NULL)
  AND NOT EXISTS (
    SELECT 1 FROM record_names JOIN item_names USING (name) JOIN items ON items.key = item_names.item
    WHERE record_names.record = records.key AND items.file IS NOT NULL AND items.catalogued
  )`;

/** Counted once for each state of the catalogue, since it takes half a second in a national library. */
export function countRowsWithoutFile(project: Project): number {
  const records = "SELECT (SELECT count(*) FROM records) || ' ' || (SELECT reading FROM records ORDER BY key DESC)";
  const { kept, keep } = memo<number>(
    project,
    ["unmatched"],
    [latestRevision(project), project.database.value(records)],
  );
  return kept ?? keep(project.database.value(`SELECT count(*) FROM records WHERE ${WITHOUT_FILE}`) as number);
}

/** Catalogue rows for which no file has been imported. */
export function listRowsWithoutFile(project: Project): (CatalogueRecord & { catalogue: string })[] {
  return project.database
    .all<{ id: string; record: string; location: string }>(
      `SELECT id, record, location FROM records JOIN files ON files.key = file WHERE ${WITHOUT_FILE} ORDER BY records.key`,
    )
    .map(({ id, record, location }) => ({ ...JSON.parse(record), id, catalogue: location }));
}

/** Files that could not be read when they were last imported. */
export function listSkippedFiles(project: Project): { location: string; problem: string }[] {
  return project.database.all("SELECT location, problem FROM files WHERE problem IS NOT NULL ORDER BY key");
}
