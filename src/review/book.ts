import { refuseIfReplaced } from "../content/changed-sources.ts";
import { placeOf, unreadableSource } from "../content/item-text.ts";
import { job } from "../jobs/job.ts";
import type { WordWeights } from "../models/method.ts";
import type { Project } from "../project/project.ts";
import type { BookPreview } from "./excerpts.ts";
import type { BookWanted } from "./read-book.job.ts";

const readBookJob = job<typeof import("./read-book.job.ts")>("read-book");

async function read(
  project: Project,
  item: number,
  wanted: Pick<BookWanted, "model" | "whole">,
): Promise<{ preview: BookPreview; pages: string[] }> {
  await refuseIfReplaced(project, item);
  const place = placeOf(project, item);
  const wordsOnly = project.database.value("SELECT words_only FROM items WHERE key = ?", item) === 1;
  const book = await project.runner.run(readBookJob, { place, wordsOnly, ...wanted });
  if (!("problem" in book)) return book;
  throw unreadableSource(place?.location ?? "", book.problem);
}

/** The passages that weigh most with `model`. Without one, they are evenly spaced. */
export async function previewBook(project: Project, item: number, model?: WordWeights): Promise<BookPreview> {
  return (await read(project, item, { model })).preview;
}

/** Starts the threads that read books, so that the first book need not wait for them. */
export function prepareToRead(project: Project): void {
  project.runner.run(readBookJob, { wordsOnly: false }).catch(() => {});
}

/** A book's pages for reading, and by their numbers the keys of those that have a picture. */
export async function wholeBook(
  project: Project,
  item: number,
): Promise<{ pages: string[]; pictured: Record<number, number> }> {
  const { pages } = await read(project, item, { whole: true });
  const pictured = project.database.gather<[number, number]>(
    "json_array(number, key)",
    "pages WHERE item = ? AND image IS NOT NULL",
    item,
  );
  return { pages, pictured: Object.fromEntries(pictured) };
}
