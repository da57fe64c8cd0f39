import { GleanerError } from "../basics/errors.ts";
import { firstFew } from "../basics/wording.ts";
import { rootsAbove } from "../catalogue/catalogue-sources.ts";
import type { Removal } from "../catalogue/content-identity.ts";
import { itemKey } from "../catalogue/items.ts";
import { labelsOn, markRemoved } from "../catalogue/removal.ts";
import { nextRevision } from "../project/change-log.ts";
import type { Project } from "../project/project.ts";
import { isUnder, sourceRoots } from "../project/relocate.ts";
import { isWebLocation } from "../sources/location.ts";
import { reopenCopies } from "./copies.ts";
import { locationsOf } from "./import-sources.ts";
import { forgetRecords } from "./records/store-records.ts";

export interface RemovalSummary {
  items: number;
  /** Those that are kept with them. */
  labels: number;
}

function removeAll(project: Project, items: readonly number[], why: Removal): RemovalSummary {
  const revision = nextRevision(project);
  for (const item of items) markRemoved(project, item, why, revision);
  return { items: items.length, labels: items.reduce((sum, item) => sum + labelsOn(project, item).length, 0) };
}

/** Takes items out of the project. Their files are not touched, and importing those again does not bring them back. */
export function removeItems(project: Project, ids: readonly string[]): RemovalSummary {
  return project.database.transaction(() =>
    removeAll(project, [...new Set(ids.map((id) => itemKey(project, id)))], "item"),
  );
}

/** Takes out all that was imported from a file, folder, catalogue or address. Importing it again brings it all back. */
export function removeSource(project: Project, source: string): RemovalSummary & { files: number } {
  const { database } = project;
  const root = isWebLocation(source) ? source.replace(/\/$/, "") : locationsOf(project, [source])[0];
  const under = `SELECT key FROM files WHERE ${isUnder("location")}`;
  return database.transaction(() => {
    const files = database.gather<number>("key", `(${under})`, root);
    if (files.length === 0) {
      throw new GleanerError(
        `Nothing was imported from ${root}. The sources are: ${firstFew(sourceRoots(project), 20)}`,
      );
    }
    const items = database.gather<number>(
      "key",
      `items WHERE file IN (${under}) OR (file IS NULL AND key IN (
         SELECT item FROM records WHERE file IN (${under}) EXCEPT SELECT item FROM records WHERE file NOT IN (${under})))`,
      root,
    );
    const summary = removeAll(project, items, "source");
    forgetRecords(project, database.gather("key", `records WHERE file IN (${under})`, root));
    database.run(`UPDATE files SET size = NULL, problem = NULL WHERE ${isUnder("location")}`, root);
    database.run(`DELETE FROM catalogue_sources WHERE file IN (${under})`, root);
    reopenCopies(project, items);
    const above = rootsAbove(root);
    // An archive that was read whole would not be opened again.
    database.run(
      "UPDATE files SET size = NULL WHERE location IN (SELECT value FROM json_each(?))",
      JSON.stringify(above),
    );
    project.saveSetting(
      "sources",
      JSON.stringify(sourceRoots(project).filter((known) => !rootsAbove(known).includes(root))),
    );
    return { ...summary, files: files.length };
  });
}
