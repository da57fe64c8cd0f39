import type { Task } from "../basics/task.ts";
import type { KnownItem } from "../catalogue/content-identity.ts";
import type { PageSpan } from "../catalogue/page-ranges.ts";
import { pageRangeOf, pageSpans } from "../catalogue/page-ranges.ts";
import { labelsOn } from "../catalogue/removal.ts";
import { storeFingerprint } from "../content/page-fingerprint.ts";
import type { CountedDocument } from "../content/read-files.job.ts";
import type { StoredPage } from "../content/stored-pages.ts";
import { addPage, carryRegions, numberPastEnd, storedPages } from "../content/stored-pages.ts";
import type { Project } from "../project/project.ts";
import { isWebLocation } from "../sources/location.ts";
import type { PageEvidence } from "./match-pages.ts";
import { matchPages } from "./match-pages.ts";

/** Brings an item's pages in line with a new reading of it. Labels, boxes and page ranges go where their pages went. */
export function storePages(
  project: Project,
  item: KnownItem,
  document: CountedDocument,
  evidence: PageEvidence,
  task: Task,
): void {
  const { database } = project;
  const stored = storedPages(project, item.key);
  const { numbers } = matchPages(item, stored, document, evidence);
  const unstored = new Map(document.shapedPages.map((page) => [page.number, page]));
  const removed = item.removed === "item" ? "item" : null;
  database.run("DELETE FROM page_fingerprints WHERE item = ? AND +page IS NULL", item.key);
  for (const [page, number] of numbers) {
    const fingerprint = evidence.fingerprints?.get(number) ?? page.fingerprint;
    if (page.fingerprint && fingerprint)
      storeFingerprint(project, { item: item.key, number, page: page.key }, fingerprint);
    if (page.key === null) continue;
    if (page.fingerprint && fingerprint) carryRegions(project, page.key, page.fingerprint, fingerprint);
    const online = isWebLocation(page.image?.location ?? "") ? page.image : undefined;
    const { image = online, hasLayout = false } = unstored.get(number) ?? {};
    unstored.delete(number);
    database.run(
      "UPDATE all_pages SET (number, image, has_layout, removed) = (?, ?, ?, ?) WHERE key = ?",
      ...[
        number,
        image ? JSON.stringify(image) : null,
        Number(hasLayout),
        image || hasLayout ? removed : "page",
        page.key,
      ],
    );
  }
  for (const page of unstored.values()) addPage(project, item.key, page, removed);

  const labelled = new Set(labelsOn(project, item.key).map(({ page }) => page));
  for (const page of stored.filter((old) => old.key !== null && !numbers.has(old))) {
    const number =
      page.number > document.pages
        ? page.number
        : numberPastEnd(project, item.key, Math.max(document.pages, item.pages ?? 0));
    database.run("UPDATE all_pages SET removed = 'page', number = ? WHERE key = ?", number, page.key);
    if (page.isLost || !labelled.has(page.key)) continue;
    task.onNotice?.(
      `${item.id} no longer has what was its page ${page.number}. That page is set aside as ${item.id}/p${number}, with its labels.`,
    );
  }
  if ([...numbers].every(([page, number]) => page.number === number)) return;
  renumberRanges(project, item.key, numbers, document.pages);
  if (labelled.size > 0) task.onNotice?.(`The pages of ${item.id} have new numbers. Their labels went with them.`);
}

/** An end of a range that was not found again moves as the nearest page that was. */
function renumberRanges(project: Project, item: number, numbers: ReadonlyMap<StoredPage, number>, pages: number): void {
  const moves = [...numbers]
    .filter(([{ isLost }]) => !isLost)
    .map(([{ number }, now]) => ({ number, by: now - number }));
  const moved = (end: number): number => {
    const nearest = moves.toSorted((one, other) => Math.abs(one.number - end) - Math.abs(other.number - end)).at(0);
    return Math.min(pages, Math.max(1, end + (nearest?.by ?? 0)));
  };
  for (const { key, range } of labelsOn(project, item).filter((label) => label.range)) {
    const spans = pageSpans(range).map((span) => span.map(moved).sort((one, other) => one - other) as PageSpan);
    project.database.run("UPDATE all_labels SET page_range = ? WHERE key = ?", pageRangeOf(spans), key);
  }
}
