import { GleanerError } from "../basics/errors.ts";
import type { Removal } from "../catalogue/content-identity.ts";
import { knownItems, namesakesOf } from "../catalogue/content-identity.ts";
import { freeId, takeId } from "../catalogue/item-ids.ts";
import { markPresent } from "../catalogue/removal.ts";
import { sourceState } from "../content/changed-sources.ts";
import { nextRevision } from "../project/change-log.ts";
import type { Project } from "../project/project.ts";
import { handOverLabels, takeBackHandOver } from "./hand-over.ts";

export interface RemovedEntry {
  /** What `restoreItem` takes: an item's id, or for a lost page the id and `/p` and its last number. */
  id: string;
  title: string | null;
  why: string;
  labels: number;
  file: string | null;
}

const REASONS: Record<Removal | "page", string> = {
  item: "removed",
  source: "its source was removed",
  replaced: "its file or row now holds something else",
  absent: "labelled in another project, and not imported here",
  page: "its book no longer has this page",
};

/** What has been removed or set aside, those with labels first. Replaced items and lost pages are listed only with labels. */
export function listRemoved(project: Project): RemovedEntry[] {
  const labelled = "FROM all_labels WHERE genre IN (SELECT key FROM genres) AND item = all_items.key AND NOT hidden";
  return project.database
    .all<RemovedEntry & { why: keyof typeof REASONS }>(
      `SELECT * FROM (
         SELECT id, title, removed AS why, (SELECT count(*) ${labelled}) AS labels, location AS file
         FROM all_items LEFT JOIN files ON files.key = file WHERE removed IS NOT NULL
         UNION ALL
         SELECT id || '/p' || number, title, 'page', (SELECT count(*) ${labelled} AND page = all_pages.key), image ->> 'location'
         FROM all_pages JOIN all_items ON all_items.key = item
         WHERE all_pages.key IN (SELECT page FROM all_labels) AND all_pages.removed = 'page'
       ) WHERE labels > 0 OR why IN ('item', 'source') ORDER BY labels = 0, id`,
    )
    .map((entry) => ({ ...entry, why: REASONS[entry.why] }));
}

/**
 * Brings back a removed item with its labels, and returns its id. With `as`, the labels of a removed item or lost page go
 * to that present one instead: for a new version that Gleaner did not recognise. Restoring it again takes that back.
 */
export async function restoreItem(project: Project, id: string, { as }: { as?: string } = {}): Promise<string> {
  const [name, page] = splitPage(project, id);
  const named = [...knownItems(project, "id = ?", name), ...namesakesOf(project, name).reverse()];
  const item = named.find(({ removed }) => removed || page !== undefined);
  if (!item) throw new GleanerError(`Nothing that was removed has the id "${id}". List the ids with: gleaner removed`);
  if (as !== undefined) {
    const [successor, newPage] = splitPage(project, as);
    await handOverLabels(project, { item, page }, { id: successor, page: newPage });
    return as;
  }
  const wasRemovedByUser = page === undefined && (item.removed === "item" || item.removed === "source");
  const isThere = wasRemovedByUser && (await sourceState(project, item.key)) !== "other";
  return project.database.transaction(() => {
    const hasItsLabelsBack = takeBackHandOver(project, { item, page });
    if (!isThere && hasItsLabelsBack) return id;
    if (!isThere) {
      throw new GleanerError(
        `${id} is no longer in the sources. Import its file, and its labels come back; or give them to another with --as ID.`,
      );
    }
    const free = item.id.endsWith(`~${item.key}`) ? freeId(project, item.name, () => undefined, {}) : item.id;
    markPresent(project, item.key, nextRevision(project));
    takeId(project, item.key, free, item.name);
    return free;
  });
}

function splitPage(project: Project, id: string): [id: string, page?: number] {
  const [, name, page] = /^(.+)\/p(\d+)$/s.exec(id) ?? [];
  return name && knownItems(project, "id = ?", id).length === 0 ? [name, Number(page)] : [id.normalize("NFC")];
}
