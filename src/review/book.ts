import { refuseIfReplaced } from "../content/changed-sources.ts";
import { placeOf, unreadableSource } from "../content/item-text.ts";
import { sourcePage, stampOf } from "../content/source-text.ts";
import { job } from "../jobs/job.ts";
import type { WordWeights } from "../models/method.ts";
import type { Project } from "../project/project.ts";
import { compilePatterns, type TextQuery } from "../search/text/patterns.ts";
import { textOfBook } from "./book-text.ts";
import type { BookPreview } from "./excerpts.ts";
import type { BookHit } from "./find-in-book.job.ts";
import type { OpenBook } from "./open-book.job.ts";

const openBookJob = job<typeof import("./open-book.job.ts")>("open-book");
const previewBookJob = job<typeof import("./preview-book.job.ts")>("preview-book");
const findInBookJob = job<typeof import("./find-in-book.job.ts")>("find-in-book");

const MOST_OPEN = { books: 16, bytes: 600_000_000 };

/** The books last used, the oldest first, with the bytes of text that each holds in memory. */
const openBooks = new WeakMap<Project, Map<string, { book: Promise<OpenBook>; bytes: number }>>();

function isWordsOnly(project: Project, item: number): boolean {
  return project.database.value("SELECT words_only FROM items WHERE key = ?", item) === 1;
}

/** Reads a book through once, for as long as its file stays the same. */
async function open(project: Project, item: number, asLists: boolean): Promise<OpenBook> {
  await refuseIfReplaced(project, item);
  const place = placeOf(project, item);
  const digest = project.database.value("SELECT digest FROM items WHERE key = ?", item);
  const name = JSON.stringify([place?.location, place?.part, place && stampOf(place.location), digest, asLists]);
  const books = openBooks.get(project) ?? new Map();
  openBooks.set(project, books);
  const held = books.get(name) ?? { book: read(), bytes: 0 };
  books.delete(name);
  books.set(name, held);
  return held.book;

  async function read(): Promise<OpenBook> {
    const book = await project.runner.run(openBookJob, { place, asLists });
    if ("problem" in book) {
      books.delete(name);
      throw unreadableSource(place?.location ?? "", book.problem);
    }
    held.bytes = book.isPlain ? 0 : book.source.length;
    for (const older of books.keys()) {
      const bytes = [...books.values()].reduce((sum, one) => sum + one.bytes, 0);
      if (older !== name && (books.size > MOST_OPEN.books || bytes > MOST_OPEN.bytes)) books.delete(older);
    }
    return book;
  }
}

function openToRead(project: Project, item: number): Promise<OpenBook> {
  return open(project, item, isWordsOnly(project, item));
}

/** The passages that weigh most with `model`. Without one, they are evenly spaced. */
export async function previewBook(project: Project, item: number, model?: WordWeights): Promise<BookPreview> {
  const book = await open(project, item, false);
  return project.runner.run(previewBookJob, { book, wordsOnly: isWordsOnly(project, item), model });
}

/** Starts the threads that read books, so that the first book need not wait for them. */
export function prepareToRead(project: Project): void {
  project.runner.run(openBookJob, {}).catch(() => {});
}

export interface BookOutline {
  /** The byte at which each page starts, and last the text's length. */
  starts: number[];
  /** The text has no page breaks, so its pages were made by Gleaner. */
  isDivided: boolean;
  /** By their numbers, the keys of the pages that have a picture. */
  pictured: Record<number, number>;
}

export async function bookOutline(project: Project, item: number): Promise<BookOutline> {
  const { starts, isDivided } = await openToRead(project, item);
  const pictured = project.database.gather<[number, number]>(
    "json_array(number, key)",
    "pages WHERE item = ? AND image IS NOT NULL",
    item,
  );
  return { starts: [...starts], isDivided, pictured: Object.fromEntries(pictured) };
}

/** The texts of `count` pages from `first` on, counted from 1, or of as many as there are. */
export async function bookPages(project: Project, item: number, first: number, count: number): Promise<string[]> {
  const text = textOfBook(await openToRead(project, item));
  return Array.from({ length: Math.min(count, text.starts.length - first) }, (_, at) => sourcePage(text, first + at));
}

/** The first few thousand hits in a book. */
export async function findInBook(
  project: Project,
  item: number,
  query: TextQuery,
): Promise<{ hits: BookHit[]; hasMore: boolean }> {
  // A fault in a pattern is the user's, which it would no longer be known as if it came from a thread.
  compilePatterns(query);
  return project.runner.run(findInBookJob, { book: await openToRead(project, item), query });
}
