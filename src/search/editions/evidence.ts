import { inSlices } from "../../basics/collections.ts";
import type { Task } from "../../basics/task.ts";
import { counted } from "../../basics/wording.ts";
import { readCounts } from "../../content/counts-cache.ts";
import { textBatches } from "../../content/text-batches.ts";
import { ensureCounts } from "../../import/stored-counts.ts";
import { job, runInOrder } from "../../jobs/job.ts";
import type { Database } from "../../project/database.ts";
import type { Project } from "../../project/project.ts";
import { COUNTS_VERSION } from "../../text/word-counts.ts";
import { isSameText } from "./same-text.ts";
import { overlaps, wordShares } from "./sketch.ts";

export interface Book {
  item: number;
  digest: string;
  words: number;
  wordsOnly: number;
}

const sketchBooks = job<typeof import("./sketches.job.ts")>("sketches");
const readLoneWords = job<typeof import("./lone-words.job.ts")>("lone-words");

const VERSION = `2 ${COUNTS_VERSION}`;
// Keyed by the texts' digests, so that nothing goes stale. A sketch's basis is how many books gave the usual word shares.
const SCHEMA = `
CREATE TABLE sketches (digest TEXT PRIMARY KEY, basis INTEGER NOT NULL, words BLOB NOT NULL);
CREATE INDEX sketches_by_basis ON sketches (basis, digest);
CREATE TABLE lone_words (digest TEXT PRIMARY KEY, words BLOB NOT NULL);
CREATE TABLE comparisons (pair TEXT PRIMARY KEY, same INTEGER NOT NULL) WITHOUT ROWID;`;

const BASIS_BOOKS = 400;
const BOOKS_PER_JOB = 100;
const COPIES = { overlap: 0.7, lengthRatio: 0.95 };

const cacheOf = (project: Project): Database => project.cache("editions", VERSION, SCHEMA);

function storedWords(project: Project, table: "sketches" | "lone_words", { digest }: Book): Uint32Array | undefined {
  const blob = cacheOf(project).value<Uint8Array>(`SELECT words FROM ${table} WHERE digest = ?`, digest);
  return blob && new Uint32Array(blob.slice().buffer);
}

/** Empty until `makeSketches` has seen the book. */
export function storedSketch(project: Project, book: Book): Uint32Array {
  return storedWords(project, "sketches", book) ?? new Uint32Array();
}

/** Makes the missing sketches from the stored word counts, without reading any text. */
export async function makeSketches(project: Project, books: readonly Book[], task: Task): Promise<void> {
  const cache = cacheOf(project);
  const basis = project.database.gather<number>(
    "key",
    `(SELECT key FROM items WHERE has_text ORDER BY digest LIMIT ${BASIS_BOOKS})`,
  );
  const fresh = new Set(cache.gather("digest", "(SELECT digest FROM sketches WHERE basis > ?)", 0.9 * basis.length));
  const missing = books.filter(({ digest }) => !fresh.has(digest));
  if (missing.length === 0) return;
  await ensureCounts(project, task);
  const countsOf = (item: number): Uint8Array => readCounts(project, item) ?? new Uint8Array();
  const shares = wordShares(basis.map(countsOf));
  function* inputs(): Generator<{ books: Uint8Array[]; shares: Float32Array }> {
    for (const some of inSlices(missing, BOOKS_PER_JOB)) {
      yield { books: some.map(({ item }) => countsOf(item)), shares };
    }
  }
  let done = 0;
  for await (const sketches of runInOrder(project.runner, sketchBooks, inputs(), task.signal)) {
    cache.transaction(() => {
      for (const { buffer } of sketches) {
        const values = [missing[done++].digest, basis.length, new Uint8Array(buffer)];
        cache.run("INSERT OR REPLACE INTO sketches (digest, basis, words) VALUES (?, ?, ?)", ...values);
      }
    });
    task.onProgress?.({ step: "Looking for editions", done, total: missing.length });
  }
}

async function makeLoneWords(project: Project, books: readonly Book[], task: Task): Promise<void> {
  const cache = cacheOf(project);
  const digests = new Map(books.filter((book) => !book.wordsOnly).map(({ item, digest }) => [item, digest]));
  for (const [item, digest] of digests) {
    if (cache.get("SELECT 1 FROM lone_words WHERE digest = ?", digest)) digests.delete(item);
  }
  const batches = textBatches(project, [...digests.keys()]);
  let done = 0;
  let lost = 0;
  for await (const { results, unreadable } of runInOrder(project.runner, readLoneWords, batches, task.signal)) {
    lost += unreadable.length;
    cache.transaction(() => {
      for (const { item, result } of results) {
        const values = [digests.get(item) as string, new Uint8Array(result.buffer)];
        cache.run("INSERT OR REPLACE INTO lone_words (digest, words) VALUES (?, ?)", ...values);
      }
    });
    task.onProgress?.({ step: "Comparing editions", done: ++done, total: batches.length });
  }
  if (lost > 0) {
    task.onNotice?.(
      `Cannot read ${counted(lost, "source file")}, so editions among them may be missed. If they have moved, run: gleaner relocate OLD NEW`,
    );
  }
}

/** Where the order of words is not to be had, sketches and lengths must nearly agree. */
function areCopiesByCounts(project: Project, [one, other]: [Book, Book]): boolean {
  const [overlap] = overlaps(storedSketch(project, one), [storedSketch(project, other)]);
  const lengthRatio = Math.min(one.words / other.words, other.words / one.words);
  return overlap >= COPIES.overlap && lengthRatio >= COPIES.lengthRatio;
}

/** The pairs that hold the same text. */
export async function sameTexts(project: Project, pairs: [Book, Book][], task: Task): Promise<[Book, Book][]> {
  const cache = cacheOf(project);
  const nameOf = ([one, other]: [Book, Book]): string => [one.digest, other.digest].sort().join();
  const known = pairs.map((pair) => cache.value<number>("SELECT same FROM comparisons WHERE pair = ?", nameOf(pair)));
  await makeLoneWords(project, pairs.filter((_, at) => known[at] === undefined).flat(), task);
  return cache.transaction(() =>
    pairs.filter((pair, at) => {
      if (known[at] !== undefined) return known[at];
      const [one, other] = pair.map((book) => storedWords(project, "lone_words", book));
      if (!one || !other) return areCopiesByCounts(project, pair);
      const isSame = isSameText(one, other);
      cache.run("INSERT OR REPLACE INTO comparisons (pair, same) VALUES (?, ?)", nameOf(pair), Number(isSame));
      return isSame;
    }),
  );
}
