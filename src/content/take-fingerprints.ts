import { groupBy, inSlices, isAmong } from "../basics/collections.ts";
import type { Task } from "../basics/task.ts";
import { pageSpans } from "../catalogue/page-ranges.ts";
import { job, runInOrder } from "../jobs/job.ts";
import type { Project } from "../project/project.ts";
import { isWebLocation } from "../sources/location.ts";
import { hasScanChanged, sourceState } from "./changed-sources.ts";
import type { DocumentPlace } from "./documents.ts";
import type { PageSource } from "./page-content.ts";
import type { PageFingerprint } from "./page-fingerprint.ts";
import { storeFingerprint } from "./page-fingerprint.ts";
import type { ShapedPage, StoredPage } from "./stored-pages.ts";
import { storedPages } from "./stored-pages.ts";
import { tableFinder } from "./tables/table-access.ts";
import { fingerprintJudgedTextPages } from "./text-page-fingerprints.ts";

const fingerprintJob = job<typeof import("./fingerprint-pages.job.ts")>("fingerprint-pages");

const PAGES_PER_JOB = 4;

type Labelled = { item: number; number: number | null; ranges: string | null };

export interface FingerprintSource extends DocumentPlace {
  digest: string;
  words: number;
  shapedPages: readonly ShapedPage[];
}

/** The fingerprints of a document's pages with these `numbers`. Of pages that are only `read`, no scan is decoded. Nothing is downloaded. */
export async function takeFingerprints(
  project: Project,
  { location, part, digest, words, shapedPages }: FingerprintSource,
  numbers: readonly number[],
  task: Task = {},
  read: readonly number[] = [],
): Promise<Map<number, PageFingerprint>> {
  const taken = new Map<number, PageFingerprint>();
  if (isWebLocation(location) || numbers.length + read.length === 0) return taken;
  const textOf = { location, part, table: tableFinder(project)?.(location) };
  const texts = words > 0 ? await project.runner.run(fingerprintJob, { textOf }) : [];
  for (const number of [...numbers, ...read]) if (texts[number - 1]?.text) taken.set(number, texts[number - 1]);
  const isWanted = isAmong(numbers);
  const pages = shapedPages
    .filter(({ number, image }) => isWanted(number) && !isWebLocation(image?.location ?? ""))
    .map(({ number, image = null, hasLayout }): PageSource => {
      const stamp = `${digest} ${image?.version} ${image?.changed}`;
      return { location, part, number, image, hasLayout: hasLayout ? 1 : 0, stamp };
    });
  const jobs = [...inSlices(pages, PAGES_PER_JOB)].map((some) => ({ pages: some }));
  let done = 0;
  for await (const fingerprints of runInOrder(project.runner, fingerprintJob, jobs, task.signal)) {
    for (const fingerprint of fingerprints) {
      const { number } = pages[done++];
      if (fingerprint.size) taken.set(number, { ...taken.get(number), ...fingerprint });
    }
    task.onProgress?.({ step: "Recognising pages", done, total: pages.length });
  }
  return taken;
}

/** Like `takeFingerprints`, for an item of the project. It gives none if the item's file has changed since the import. */
export async function fingerprintsOfItem(
  project: Project,
  item: number,
  numbers: readonly number[],
  task: Task = {},
  read: readonly number[] = [],
): Promise<Map<number, PageFingerprint>> {
  const source = project.database.get<FingerprintSource>(
    "SELECT location, part, digest, words FROM items JOIN files ON files.key = file WHERE items.key = ?",
    item,
  );
  if (!source) return new Map();
  const shapedPages = storedPages(project, item).filter(({ key, isLost }) => key !== null && !isLost);
  const taken = await takeFingerprints(project, { ...source, shapedPages }, numbers, task, read);
  // Checked afterwards, since the file may be replaced while it is read.
  if ((await sourceState(project, item)) !== "same") return new Map();
  for (const { number, image } of shapedPages) {
    if (taken.has(number) && image && (await hasScanChanged(image))) taken.delete(number);
  }
  return taken;
}

/**
 * Stores the fingerprints that labels need and lack, on one item or on all: those of labelled pages, of page
 * ranges, and of the middle page of a book that has no text to know it by. Taking them on import would decode every scan.
 */
export async function fingerprintLabelledPages(project: Project, item?: number, task: Task = {}): Promise<void> {
  const { database } = project;
  const labelled = database.all<Labelled>(
    `SELECT labels.item, page_range AS ranges,
       coalesce(number, iif(sketch IS NULL AND NOT has_text, (items.pages + 1) / 2, NULL)) AS number
     FROM labels JOIN items ON items.key = labels.item JOIN item_details ON item_details.item = labels.item
       LEFT JOIN pages ON pages.key = page
     WHERE genre IN (SELECT key FROM all_genres) AND ${item === undefined ? "" : "labels.item = ? AND"}
       (page IS NOT NULL OR page_range IS NOT NULL OR NOT has_text)`,
    ...(item === undefined ? [] : [item]),
  );
  for (const some of inSlices([...groupBy(labelled, (label) => label.item)], project.runner.window)) {
    await Promise.all(some.map(([key, labels]) => fingerprintItem(project, key, labels, task)));
  }
  await fingerprintJudgedTextPages(project, item);
}

async function fingerprintItem(project: Project, item: number, labels: readonly Labelled[], task: Task): Promise<void> {
  const { database } = project;
  const pages = database.value<number>("SELECT pages FROM items WHERE key = ?", item) ?? 0;
  const spans = labels.flatMap(({ ranges }) => (pages > 1 ? pageSpans(ranges) : []));
  const lacking = (numbers: number[], isEnough: (page: StoredPage) => unknown): number[] => {
    const known = new Set(
      storedPages(project, item).flatMap((page) => (isEnough(page) && !page.isLost ? page.number : [])),
    );
    return [...new Set(numbers)].filter((number) => number <= pages && !known.has(number));
  };
  const toLookAt = lacking(
    [...labels.flatMap(({ number }) => number ?? []), ...spans.flat()],
    ({ key, fingerprint }) => (key ? fingerprint?.size : fingerprint),
  );
  if (toLookAt.length === 0) return;
  const within = spans.flatMap(([first, last]) =>
    Array.from({ length: Math.min(last, pages) - first }, (_, at) => first + at),
  );
  const taken = await fingerprintsOfItem(
    project,
    item,
    toLookAt,
    task,
    lacking(within, ({ fingerprint }) => fingerprint),
  );
  database.transaction(() => {
    for (const [number, fingerprint] of taken) {
      const page = database.value<number>("SELECT key FROM pages WHERE item = ? AND number = ?", item, number);
      database.run("DELETE FROM page_fingerprints WHERE item = ? AND number = ? AND +page IS NULL", item, number);
      storeFingerprint(project, { item, number, page: page ?? null }, fingerprint);
    }
  });
}
