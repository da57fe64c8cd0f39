import { GleanerError } from "../basics/errors.ts";
import type { KnownItem, Removal } from "../catalogue/content-identity.ts";
import { addOtherDigest, knownItems, namesakesOf } from "../catalogue/content-identity.ts";
import { freeId, takeId } from "../catalogue/item-ids.ts";
import { itemKey } from "../catalogue/items.ts";
import { labelsOn, markPresent } from "../catalogue/removal.ts";
import { sourceState } from "../content/changed-sources.ts";
import { storeFingerprint } from "../content/page-fingerprint.ts";
import { carryRegions, storedPages } from "../content/stored-pages.ts";
import { fingerprintsOfItem } from "../content/take-fingerprints.ts";
import { nextRevision } from "../project/change-log.ts";
import type { Project } from "../project/project.ts";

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
 * to that present one instead: for a new version that Gleaner did not recognise.
 */
export async function restoreItem(project: Project, id: string, { as }: { as?: string } = {}): Promise<string> {
  const [name, page] = splitPage(project, id);
  const named = [...knownItems(project, "id = ?", name), ...namesakesOf(project, name).reverse()];
  const item = named.find(({ removed }) => removed || page !== undefined);
  if (!item) throw new GleanerError(`Nothing that was removed has the id "${id}". List the ids with: gleaner removed`);
  if (as !== undefined) return handOverLabels(project, item, page, as);
  const isThere =
    (item.removed === "item" || item.removed === "source") && (await sourceState(project, item.key)) !== "other";
  if (!isThere || page !== undefined) {
    throw new GleanerError(
      `${id} is no longer in the sources. Import its file, and its labels come back; or give them to another with --as ID.`,
    );
  }
  return project.database.transaction(() => {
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

async function handOverLabels(
  project: Project,
  from: KnownItem,
  number: number | undefined,
  as: string,
): Promise<string> {
  const { database } = project;
  const [name, newNumber] = splitPage(project, as);
  const to = itemKey(project, name);
  const labelled = new Set(labelsOn(project, from.key).map(({ page }) => page));
  const sought = storedPages(project, from.key).filter(
    (page) =>
      page.key !== null &&
      labelled.has(page.key) &&
      (number === undefined ? !page.isLost : page.isLost && page.number === number),
  );
  if (number !== undefined && sought.length === 0) {
    throw new GleanerError(`${from.id} has lost no labelled page ${number}. List the ids with: gleaner removed`);
  }
  const present = storedPages(project, to).filter(({ isLost, key }) => !isLost && key !== null);
  const pairs = sought.map((old) => {
    const now = present.find((page) => page.number === (newNumber ?? old.number));
    if (!now)
      throw new GleanerError(`${name} has no scan of a page ${newNumber ?? old.number}. Name another with --as.`);
    return { old, now };
  });
  const fingerprints = await fingerprintsOfItem(
    project,
    to,
    pairs.map(({ now }) => now.number),
  );
  database.transaction(() => {
    // A genre's labels show whether it counts pages, and so whether its samples drew the item or the page.
    const moveUnit = (old: number | null, now: number | null, labelled: string): void => {
      const drawn = `SELECT key FROM all_samples WHERE genre IN (SELECT genre FROM all_labels WHERE ${labelled})`;
      database.run(`UPDATE OR IGNORE sample_units SET unit = ?2 WHERE unit = ?1 AND sample IN (${drawn})`, old, now);
    };
    for (const { old, now } of pairs) {
      const fingerprint = fingerprints.get(now.number);
      if (old.fingerprint && fingerprint) carryRegions(project, old.key as number, old.fingerprint, fingerprint);
      if (fingerprint) storeFingerprint(project, { item: to, number: now.number, page: now.key }, fingerprint);
      database.run("UPDATE all_regions SET page = ? WHERE page = ?", now.key, old.key);
      database.run("UPDATE all_labels SET item = ?, page = ? WHERE page = ?", to, now.key, old.key);
      moveUnit(old.key, now.key, "page = ?2");
    }
    if (number === undefined) {
      database.run("UPDATE all_labels SET item = ? WHERE item = ? AND page IS NULL", to, from.key);
      moveUnit(from.key, to, "item = ?2 AND page IS NULL");
      // A colleague's labels on the old version now belong to the new one too.
      database.run("UPDATE OR IGNORE other_digests SET item = ? WHERE item = ?", to, from.key);
      if (from.digest) addOtherDigest(project, to, from.digest);
      database.run("UPDATE all_items SET digest = NULL, removed = 'replaced' WHERE key = ?", from.key);
      database.run("UPDATE item_details SET sketch = NULL WHERE item = ?", from.key);
    }
    database.run("UPDATE all_items SET revision = ? WHERE key = ?", nextRevision(project), to);
  });
  return as;
}
