import type { Task } from "../basics/task.ts";
import type { KnownItem } from "../catalogue/content-identity.ts";
import type { PageSpan } from "../catalogue/page-ranges.ts";
import { pageRangeOf, pageSpans } from "../catalogue/page-ranges.ts";
import { labelsOn } from "../catalogue/removal.ts";
import { storeFingerprint } from "../content/page-fingerprint.ts";
import type { CountedDocument } from "../content/read-files.job.ts";
import { addPage, carryRegions, storedPages } from "../content/stored-pages.ts";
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
  const newNumbers = new Map([...numbers].map(([page, number]) => [page.number, number]));
  let end = Math.max(document.pages, item.pages ?? 0, stored.at(-1)?.number ?? 0);
  for (const page of stored.filter((old) => !numbers.has(old))) {
    // A page that the book no longer has waits past its end, where it is never taken for another.
    const number = page.number > Math.max(document.pages, item.pages ?? 0) ? page.number : ++end;
    if (page.fingerprint) newNumbers.set(page.number, number);
    if (page.key === null) storeFingerprint(project, { item: item.key, number, page: null }, page.fingerprint ?? {});
    else database.run("UPDATE all_pages SET removed = 'page', number = ? WHERE key = ?", number, page.key);
    if (page.isLost || !page.key || !labelled.has(page.key)) continue;
    task.onNotice?.(
      `${item.id} no longer has what was its page ${page.number}. That page is set aside as ${item.id}/p${number}, with its labels.`,
    );
  }
  if (labelled.size > 0 && [...numbers].some(([page, number]) => page.number !== number)) {
    task.onNotice?.(`The pages of ${item.id} have new numbers. Their labels went with them.`);
  }
  for (const { key, range } of labelsOn(project, item.key)) {
    const spans = joinedSpans(
      pageSpans(range).flatMap((span) => renumbered(span, newNumbers, document.pages)),
      document.pages,
    );
    if (!range || pageRangeOf(spans) === pageRangeOf(joinedSpans(pageSpans(range), document.pages))) continue;
    database.run("UPDATE all_labels SET page_range = ? WHERE key = ?", pageRangeOf(spans), key);
    const lost = spans.some(([, last]) => last > document.pages)
      ? ` Those after ${document.pages} are no longer in the book.`
      : "";
    task.onNotice?.(`What a label on ${item.id} marked as pages ${range} is now pages ${pageRangeOf(spans)}.${lost}`);
  }
}

/** So many pages may have been put into a span, which then includes them. */
const MOST_INSERTED = 10;

/** A span's pages under their new numbers. Those that could not be told, such as blank ones, go with their neighbours. */
function renumbered([first, last]: PageSpan, newNumbers: ReadonlyMap<number, number>, pages: number): PageSpan[] {
  const known = [...newNumbers]
    .filter(([old]) => old >= first && old <= last)
    .sort(([, one], [, other]) => one - other);
  const spans: PageSpan[] = [];
  for (const [at, [old, number]] of known.entries()) {
    const [before, earlier] = known[at - 1] ?? [];
    const isNext = number - earlier <= Math.abs(old - before) + MOST_INSERTED && number > pages === earlier > pages;
    if (isNext) spans[spans.length - 1][1] = number;
    else spans.push([number, number]);
  }
  return known.every(([old, number]) => old === number) ? [[first, last]] : spans;
}

/** In order, with those that touch made one, unless the book ends between them. */
function joinedSpans(spans: readonly PageSpan[], pages: number): PageSpan[] {
  const joined: PageSpan[] = [];
  for (const [first, last] of spans.toSorted(([one], [other]) => one - other)) {
    const before = joined.at(-1);
    if (before && first <= before[1] + 1 && before[1] !== pages) before[1] = Math.max(before[1], last);
    else joined.push([first, last]);
  }
  return joined;
}
