import { setImmediate } from "node:timers/promises";
import { groupBy } from "../../group-by.ts";
import type { Project } from "../../project/project.ts";
import type { Task } from "../../task.ts";
import type { Filter } from "../filter.ts";
import { describeItems, type Item, itemKeys } from "../items.ts";
import { type Book, makeSketches, sameTexts, storedSketch } from "./evidence.ts";
import { neighbourPairs } from "./neighbours.ts";
import { overlapWith } from "./sketch.ts";
import { workOf } from "./works.ts";

type Described = Book & { id: string; title: string | null; author: string | null };

const CLOSEST_BOOKS = 24;
const BOOKS_BETWEEN_PAUSES = 1000;

function booksAmong(project: Project, items: readonly number[]): Described[] {
  const columns = { item: "items.key", wordsOnly: "words_only", id: "items.id", hasText: "has_text" };
  return project.database
    .lookUp<Described & { hasText: number }>(items, "items ON items.key = wanted.value", {
      ...columns,
      ...{ digest: "digest", words: "words", title: "title", author: "author" },
    })
    .filter(({ hasText }) => hasText);
}

/**
 * For each of `items`, a key that it shares with its editions, copies and other volumes among them.
 * The texts of books that look alike are read once; later calls read only what is new.
 */
export async function editionGroups(project: Project, items: readonly number[], task: Task = {}): Promise<number[]> {
  const books = booksAmong(project, items).sort((a, b) => a.words - b.words || (a.id < b.id ? -1 : 1));
  const parents = new Map(items.map((item) => [item, item]));
  const rootOf = (item: number): number => {
    let root = item;
    while (parents.get(root) !== root) root = parents.get(root) as number;
    parents.set(item, root);
    return root;
  };
  const join = ([first, ...rest]: readonly Book[]): void => {
    for (const { item } of rest) parents.set(rootOf(item), rootOf(first.item));
  };
  const copies = [...groupBy(books, ({ digest }) => digest).values()];
  for (const group of [...copies, ...groupBy(books, (book) => workOf(book) ?? book.item).values()]) join(group);
  const distinct = copies.map(([first]) => first);
  await makeSketches(project, distinct, task);
  const alike = neighbourPairs(distinct.map((book) => storedSketch(project, book)));
  const pairs = alike.map(([one, other]): [Book, Book] => [distinct[one], distinct[other]]);
  for (const pair of await sameTexts(project, pairs, task)) join(pair);
  return items.map(rootOf);
}

/** Every item that has other editions, with the number of its group. A group's members follow each other. */
export async function listEditions(
  project: Project,
  filter: Filter = {},
  task: Task = {},
): Promise<(Item & { group: number })[]> {
  const items = itemKeys(project, filter);
  const keys = await editionGroups(project, items, task);
  return [...groupBy(items, (_, at) => keys[at]).values()]
    .filter((members) => members.length > 1)
    .flatMap((members, at) => describeItems(project, members).map((item) => ({ group: at + 1, ...item })));
}

/** The keys of an item's other editions, copies and volumes. It reads the texts of a few books only. */
export async function otherEditions(project: Project, item: number, task: Task = {}): Promise<number[]> {
  const books = booksAmong(project, itemKeys(project));
  const own = books.find((book) => book.item === item);
  if (!own) return [];
  await makeSketches(project, books, task);
  const [work, overlapOf] = [workOf(own), overlapWith(storedSketch(project, own))];
  const overlaps: { book: Book; overlap: number }[] = [];
  const found = new Set<number>();
  for (const [at, book] of books.entries()) {
    if (book.digest === own.digest || (work && book.author === own.author && workOf(book) === work))
      found.add(book.item);
    else overlaps.push({ book, overlap: overlapOf(storedSketch(project, book)) });
    if (at % BOOKS_BETWEEN_PAUSES === 0) await setImmediate(undefined, { signal: task.signal });
  }
  const closest = overlaps.sort((a, b) => b.overlap - a.overlap).slice(0, CLOSEST_BOOKS);
  const pairs = closest.filter(({ overlap }) => overlap > 0).map(({ book }): [Book, Book] => [own, book]);
  for (const [, book] of await sameTexts(project, pairs, task)) found.add(book.item);
  return [...found].filter((other) => other !== item);
}
