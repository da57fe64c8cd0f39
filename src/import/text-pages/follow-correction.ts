import { isAmong } from "../../basics/collections.ts";
import type { Task } from "../../basics/task.ts";
import { counted } from "../../basics/wording.ts";
import { storeFingerprint } from "../../content/page-fingerprint.ts";
import type { PagedText } from "../../content/paged-text.ts";
import { countTextPages } from "../../content/paged-text.ts";
import { passageFinder } from "../../content/passage-places.ts";
import type { StoredPage } from "../../content/stored-pages.ts";
import { addPage, numberPastEnd, storedPages } from "../../content/stored-pages.ts";
import { movePassage, pageOfPassage, passagesOfItem } from "../../content/stored-passages.ts";
import { textFingerprints } from "../../content/text-page-fingerprints.ts";
import type { Project } from "../../project/project.ts";
import { likeliestPairs } from "../match-pages.ts";

/** Fits an item's pages of text and its passages to a new version of the text. What is no longer in it is set aside. */
export function followCorrection(project: Project, item: number, text: PagedText, digest: string, task: Task): void {
  const lostPages = renumberPages(project, item, text);
  const lostPassages = movePassages(project, item, text, digest);
  const lost = [
    ...(lostPages > 0 ? [counted(lostPages, "judged page")] : []),
    ...(lostPassages > 0 ? [counted(lostPassages, "marked passage")] : []),
  ];
  if (lost.length === 0) return;
  const id = project.database.value("SELECT id FROM all_items WHERE key = ?", item);
  task.onNotice?.(
    `The new text of ${id} lacks the words of ${lost.join(" and ")}. The labels are kept, and count again if the words come back.`,
  );
}

/** Returns how many judged pages have now been lost. */
function renumberPages(project: Project, item: number, text: PagedText): number {
  const { database } = project;
  const numbers = Array.from({ length: countTextPages(text) }, (_, at) => at + 1);
  const stored = storedPages(project, item, { isText: true });
  const isJudged = isAmong(
    database.gather<number>(
      "page",
      "all_labels WHERE genre IN (SELECT key FROM all_genres) AND item = ? AND page IS NOT NULL AND region IS NULL",
      item,
    ),
  );
  const judged = stored.filter(({ key }) => isJudged(key as number));
  const fingerprints = textFingerprints(text, judged.length > 0 ? numbers : []);
  const placed = new Map<StoredPage, number>();
  const free = new Set(numbers);
  const place = (page: StoredPage, number: number): void => {
    if (!placed.has(page) && free.delete(number)) placed.set(page, number);
  };
  for (const { page, number } of likeliestPairs(judged, numbers, fingerprints)) place(page, number);
  // A page that was read again too differently to be recognised is still the same page, if the book has kept its breaks.
  const present = stored.filter(({ isLost }) => !isLost);
  const hasKeptPages =
    !text.isDivided && present.length === numbers.length && [...placed].every(([page, now]) => page.number === now);
  if (hasKeptPages) for (const page of present) place(page, page.number);
  const spare = present.filter((page) => !placed.has(page) && !isJudged(page.key as number));
  for (const [at, number] of [...free].entries()) {
    if (spare[at]) place(spare[at], number);
    else addPage(project, item, { number, hasLayout: false, isText: true });
  }

  let end = numberPastEnd(project, item, numbers.length);
  for (const page of stored) {
    const number = placed.get(page);
    const sql = "UPDATE all_pages SET number = ?, removed = ? WHERE key = ?";
    database.run(
      sql,
      number ?? (page.isLost && page.number > numbers.length ? page.number : end++),
      number ? null : "page",
      page.key,
    );
    const fingerprint = number && isJudged(page.key as number) && fingerprints.get(number);
    if (fingerprint) storeFingerprint(project, { item, number, page: page.key }, fingerprint);
  }
  return judged.filter((page) => !page.isLost && !placed.has(page)).length;
}

/** Returns how many passages are not in the text. */
function movePassages(project: Project, item: number, text: PagedText, digest: string): number {
  const passages = passagesOfItem(project, item);
  if (passages.length === 0) return 0;
  const find = passageFinder(text);
  let lost = 0;
  for (const { key, anchor, isLost } of passages) {
    const place = isLost ? find(anchor) : undefined;
    if (place) movePassage(project, key, place, digest);
    const labels = "genre IN (SELECT key FROM all_genres) AND item = ? AND region = ?";
    if (isLost && !place && project.database.get(`SELECT 1 FROM all_labels WHERE ${labels}`, item, key)) lost++;
    if (!project.database.get(`SELECT 1 FROM all_labels WHERE ${labels} AND page IS NOT NULL`, item, key)) continue;
    project.database.run(
      `UPDATE all_labels SET page = ? WHERE ${labels} AND page IS NOT NULL`,
      pageOfPassage(project, key),
      item,
      key,
    );
  }
  return lost;
}
