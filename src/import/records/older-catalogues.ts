import { groupBy } from "../../basics/collections.ts";
import { addCatalogueSources, sourcesOfCatalogue } from "../../catalogue/catalogue-sources.ts";
import { columnKey } from "../../catalogue/columns.ts";
import { digestOfRecord } from "../../catalogue/content-identity.ts";
import { matchingName } from "../../catalogue/names.ts";
import type { CatalogueRecord } from "../../formats/format.ts";
import type { CataloguePass } from "./store-records.ts";
import { recordAt } from "./store-records.ts";

const ROWS_COMPARED = 200;
/** A shorter table than this share of the old one only adds to it. */
const LEAST_LENGTH = 0.7;

/** A corrected catalogue is often saved under a new name. The old one's rows then count as this file's earlier rows. */
export function takeOverOlderVersions(pass: CataloguePass): void {
  const { project, file, reading, role, task } = pass;
  const { database } = project;
  const rows = database
    .gather<number>("key", `records WHERE file = ? AND reading = ? LIMIT ${ROWS_COMPARED}`, file, reading)
    .map((key) => recordAt(project, key));
  const shared = rows.flatMap((row) =>
    database.all<{ file: number; isSame: number }>(
      `SELECT file, max(digest = ?1 OR record ->> 'title' = ?2) AS isSame FROM records WHERE file != ?3 AND key IN (
         SELECT key FROM (SELECT key FROM records WHERE digest = ?1 AND ?2 IS NOT NULL LIMIT 20)
         UNION SELECT record FROM (SELECT record FROM record_names WHERE name = ?4 LIMIT 20)) GROUP BY file`,
      ...[digestOfRecord(row.record), row.record.title ?? null, file, matchingName(row.id)],
    ),
  );
  const count = (key: number): number =>
    database.value(
      "SELECT count(*) FROM records WHERE file = ?1 AND (?1 != ?2 OR reading = ?3)",
      key,
      file,
      reading,
    ) as number;
  const columns = new Set(rows.flatMap(({ record }) => columnsOf(record)));
  for (const [other, matches] of groupBy(shared, (match) => match.file)) {
    const old = database.get<{ location: string }>(
      "SELECT location FROM files WHERE key = ? AND role = ?",
      other,
      role,
    );
    if (!old || pass.isGivenToo?.(old.location)) continue;
    const [ours, theirs] = [file, other].map((key) => sourcesOfCatalogue(project, key));
    const hasSameSources = ours.some((root) => theirs.includes(root));
    if (ours.length > 0 && theirs.length > 0 && !hasSameSources) continue;
    const same = matches.filter(({ isSame }) => isSame || hasSameSources).length;
    const first = recordAt(project, database.value("SELECT key FROM records WHERE file = ?", other) as number);
    const isOlderVersion =
      2 * same >= rows.length &&
      count(file) >= Math.floor(LEAST_LENGTH * count(other)) &&
      columnsOf(first.record).every((column) => columns.has(column));
    if (!isOlderVersion) continue;
    database.run("UPDATE records SET file = ? WHERE file = ?", file, other);
    database.run("UPDATE files SET size = NULL WHERE key = ?", other);
    // One that was given alone described every source, and so does its successor.
    if (theirs.length === 0) database.run("DELETE FROM catalogue_sources WHERE file = ?", file);
    else addCatalogueSources(project, file, theirs);
    task.onNotice?.(
      `This catalogue is a new version of ${old.location}, and replaces it. To use both, give them together.`,
    );
  }
}

function columnsOf({ title, fields = {} }: CatalogueRecord): string[] {
  return [...(title ? ["title"] : []), ...Object.keys(fields).map(columnKey)];
}
