import { groupBy } from "../../basics/collections.ts";
import { highestFirst } from "../../basics/order.ts";
import type { Task } from "../../basics/task.ts";
import { memo } from "../../cache/memo.ts";
import type { Filter } from "../../catalogue/filter.ts";
import { describeItems, type Item, itemKeys } from "../../catalogue/items.ts";
import { workOf } from "../../catalogue/works.ts";
import { latestRevision } from "../../project/change-log.ts";
import type { Project } from "../../project/project.ts";
import { type Book, makeSketches, sameTexts, storedSketch } from "./evidence.ts";
import { neighbourPairs } from "./neighbours.ts";
import { overlaps } from "./sketch.ts";

/** `work` is what its catalogue record shares with those of its volumes and reprints, or else its own key. */
type Described = Book & { id: string; work: string | number };

/** Every book of a collection with its sketch. */
interface SketchedBooks {
  books: Described[];
  sketches: Uint32Array[];
}

const CLOSEST_BOOKS = 24;

function booksAmong(project: Project, items: readonly number[]): Described[] {
  type Row = Omit<Described, "work"> & { title: string | null; author: string | null; hasText: number };
  return project.database
    .lookUp<Row>(items, "items ON items.key = wanted.value", {
      ...{ item: "items.key", id: "items.id", title: "title", author: "author" },
      ...{ hasText: "has_text", digest: "digest", words: "words", wordsOnly: "words_only" },
    })
    .filter(({ hasText }) => hasText)
    .map((row) => {
      const { item, id, digest, words, wordsOnly } = row;
      return { item, id, digest, words, wordsOnly, work: workOf(row) ?? item };
    });
}

/**
 * For each of `items`, a key that it shares with its editions, copies and other volumes among them.
 * The texts of books that look alike are read once; later calls read only what is new.
 */
export async function editionGroups(project: Project, items: readonly number[], task: Task = {}): Promise<number[]> {
  const books = booksAmong(project, items).sort((a, b) => a.words - b.words || (a.id < b.id ? -1 : 1));
  const parents = new Map(items.map((item) => [item, item]));
  const parentOf = (item: number): number => parents.get(item) as number;
  const rootOf = (item: number): number => {
    let root = item;
    // Each step halves the path, so that a large group never becomes a long chain.
    while (parentOf(root) !== root) {
      parents.set(root, parentOf(parentOf(root)));
      root = parentOf(root);
    }
    return root;
  };
  const join = ([first, ...rest]: readonly Book[]): void => {
    for (const { item } of rest) parents.set(rootOf(item), rootOf(first.item));
  };
  const copies = [...groupBy(books, ({ digest }) => digest).values()];
  for (const group of [...copies, ...groupBy(books, ({ work }) => work).values()]) join(group);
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

/** The workbench asks about one book after another, and a large collection's sketches take seconds to load. */
async function sketchedBooks(project: Project, task: Task): Promise<SketchedBooks> {
  const { kept, keep } = memo<SketchedBooks>(project, ["sketches"], latestRevision(project), "memory");
  if (kept) return kept;
  const books = booksAmong(project, itemKeys(project));
  await makeSketches(project, books, task);
  return keep({ books, sketches: books.map((book) => storedSketch(project, book)) });
}

/** The keys of an item's other editions, copies and volumes. It reads the texts of a few books only. */
export async function otherEditions(project: Project, item: number, task: Task = {}): Promise<number[]> {
  const { books, sketches } = await sketchedBooks(project, task);
  const place = books.findIndex((book) => book.item === item);
  if (place < 0) return [];
  const own = books[place];
  const isKin = ({ digest, work }: Described): boolean => digest === own.digest || work === own.work;
  const shared = overlaps(sketches[place], sketches).map((share, at) => (isKin(books[at]) ? 0 : share));
  const closest = highestFirst(shared, CLOSEST_BOOKS).filter((at) => shared[at] > 0);
  const pairs = closest.map((at): [Book, Book] => [own, books[at]]);
  const reprints = (await sameTexts(project, pairs, task)).map(([, book]) => book);
  return [...books.filter(isKin), ...reprints].map((book) => book.item).filter((other) => other !== item);
}
