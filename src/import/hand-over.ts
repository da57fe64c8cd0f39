import { GleanerError } from "../basics/errors.ts";
import type { KnownItem } from "../catalogue/content-identity.ts";
import { itemKey } from "../catalogue/items.ts";
import { carryBox, storeFingerprint } from "../content/page-fingerprint.ts";
import type { StoredPage } from "../content/stored-pages.ts";
import { storedPages, storeRegion } from "../content/stored-pages.ts";
import { fingerprintsOfItem } from "../content/take-fingerprints.ts";
import type { Box } from "../formats/format.ts";
import { nextRevision } from "../project/change-log.ts";
import type { Project } from "../project/project.ts";

/** A removed item, or one page that an item has lost. */
export interface LabelSource {
  item: KnownItem;
  page?: number;
}

/** Where things were before a hand-over. */
interface Before {
  labels: { key: number; page: number | null; region: number | null }[];
  draws: { sample: number; from: number; to: number }[];
}

/** Gives the labels of a removed item or lost page to a present one, and says how many they are. */
export async function handOverLabels(
  project: Project,
  from: LabelSource,
  to: { id: string; page?: number },
): Promise<number> {
  const { database } = project;
  const target = itemKey(project, to.id);
  const lost = storedPages(project, from.item.key).filter(
    ({ key, isLost, number }) => key && (from.page === undefined ? !isLost : isLost && number === from.page),
  );
  const present = storedPages(project, target).filter(({ isLost, key }) => !isLost && key);
  const successorOf = ({ number }: StoredPage): StoredPage | undefined =>
    present.length === 1 && lost.length === 1
      ? present[0]
      : present.find((page) => page.number === (to.page ?? number));
  const fingerprints = await fingerprintsOfItem(
    project,
    target,
    lost.flatMap((old) => (old.fingerprint && successorOf(old)?.number) || []),
  );
  return database.transaction(() => {
    takeBackHandOver(project, from);
    const labels = database
      .all<Before["labels"][number] & { genre: number }>(
        "SELECT key, genre, page, region FROM all_labels WHERE item = ?",
        from.item.key,
      )
      .filter(({ page }) => (page === null ? from.page === undefined : lost.some(({ key }) => key === page)));
    if (labels.length === 0)
      throw new GleanerError(`${from.item.id} has no such labels to give. List those that wait with: gleaner removed`);
    const draws: Before["draws"] = [];
    for (const { key, genre, page, region } of labels) {
      const old = lost.find((one) => one.key === page);
      const now = old && successorOf(old);
      if (old && !now) throw new GleanerError(`Name the page that takes its place, as in: --as ${to.id}/p1`);
      const fingerprint = now && fingerprints.get(now.number);
      if (now && fingerprint)
        storeFingerprint(project, { item: target, number: now.number, page: now.key }, fingerprint);
      const box = database.get<Box>("SELECT x, y, w, h FROM all_regions WHERE key = ?", region);
      const moved =
        box && now?.key && storeRegion(project, now.key, carryBox(box, old?.fingerprint ?? {}, fingerprint ?? {}));
      database.run(
        "UPDATE all_labels SET item = ?, page = ?, region = ? WHERE key = ?",
        target,
        now?.key ?? null,
        moved ?? null,
        key,
      );
      const units = { from: page ?? from.item.key, to: now?.key ?? target };
      const redrawn = database.all<{ sample: number }>(
        "UPDATE OR IGNORE sample_units SET unit = ? WHERE unit = ? AND sample IN (SELECT key FROM all_samples WHERE genre = ?) RETURNING sample",
        ...[units.to, units.from, genre],
      );
      for (const { sample } of redrawn) draws.push({ sample, ...units });
    }
    database.run(
      "INSERT INTO hand_overs (item, page, to_item, before) VALUES (?, ?, ?, ?)",
      ...[from.item.key, from.page ?? 0, target, JSON.stringify({ labels, draws })],
    );
    database.run("UPDATE all_items SET revision = ? WHERE key = ?", nextRevision(project), target);
    return labels.length;
  });
}

/** Puts labels back where they were before they were handed over. Says whether they had been. */
export function takeBackHandOver(project: Project, { item, page = 0 }: LabelSource): boolean {
  const { database } = project;
  const json = database.value<string>(
    "DELETE FROM hand_overs WHERE item = ? AND page = ? RETURNING before",
    item.key,
    page,
  );
  if (json === undefined) return false;
  const { labels, draws }: Before = JSON.parse(json);
  for (const label of labels) {
    database.run(
      "UPDATE all_labels SET item = ?, page = ?, region = ? WHERE key = ?",
      item.key,
      label.page,
      label.region,
      label.key,
    );
  }
  for (const { sample, from, to } of draws) {
    database.run("UPDATE OR IGNORE sample_units SET unit = ? WHERE sample = ? AND unit = ?", from, sample, to);
  }
  database.run("UPDATE all_items SET revision = ? WHERE key = ?", nextRevision(project), item.key);
  return true;
}
