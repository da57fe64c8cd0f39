// What the ranker's benchmarks share. DATA has a folder for each corpus, with texts/, catalogue.csv and gold.csv.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { groupBy } from "../../src/basics/collections.ts";
import { itemKey } from "../../src/catalogue/items.ts";
import { addGenre, listGenres } from "../../src/labels/genres.ts";
import { averagePrecision, mean } from "../../src/learners/metrics.ts";
import { draw, seededRandom } from "../../src/learners/random.ts";
import { methodNamed } from "../../src/models/evidence.ts";
import type { Example, Learner, Model } from "../../src/models/method.ts";
import { withWorkProject } from "../../src/project/open.ts";
import type { Project } from "../../src/project/project.ts";
import { importCollection } from "../../src/tasks/import-collection.ts";
import type { TuningGenre } from "./tuning-genres.ts";

export type Book = Example & { id: string; isJudged: boolean };

export interface Study {
  genre: TuningGenre;
  project: Project;
  learner: Learner;
  books: Book[];
}

const BATCH = 5;

export const geometricMean = (numbers: number[]): number => Math.exp(mean(numbers.map(Math.log)));

export function table(data: string, corpus: string, name: string): Record<string, string>[] {
  const text = readFileSync(join(data, corpus, name), "utf8");
  return Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true }).data;
}

/** Each id's verdict: yes, no, or nothing where it is doubtful. */
export function verdicts(data: string, { corpus, name, subjects, thinnedTo }: TuningGenre): string[][] {
  const all = subjects
    ? table(data, corpus, "catalogue.csv").map((row) => [row.id, subjects.test(row.subjects) ? "yes" : "no"])
    : table(data, corpus, "gold.csv").map((row) => [row.id, row[name]]);
  const wanted = all.filter(([, verdict]) => verdict === "yes");
  const kept = new Set(draw(wanted, seededRandom(0), thinnedTo));
  return all.filter((row) => row[1] !== "yes" || kept.has(row));
}

/** Imports each genre's corpus and visits the genre. `work` keeps the imports for the next run. */
export async function forEachStudy(
  data: string,
  all: readonly TuningGenre[],
  { work, model }: { work?: string; model?: string },
  visit: (study: Study) => Promise<void>,
): Promise<void> {
  const collections = groupBy(all, ({ corpus, name, thinnedTo }) => (thinnedTo ? `${corpus}-${name}` : corpus));
  for (const [name, genres] of collections) {
    await withWorkProject({ work: work && join(work, name) }, async (project) => {
      const folder = join(data, genres[0].corpus);
      const files = verdicts(data, genres[0]).map(([id]) => join(folder, "texts", `${id}.txt`));
      await importCollection(project, files, { catalogues: [join(folder, "catalogue.csv")] });
      const sought = listGenres(project)[0] ?? addGenre(project, "sought");
      const learner = await methodNamed(sought, model).open(project, sought, {});
      for (const genre of genres) {
        const books = verdicts(data, genre).map(([id, verdict]) => ({
          id,
          unit: itemKey(project, id),
          wanted: verdict === "yes",
          isJudged: verdict !== "",
        }));
        if (books.filter(({ wanted }) => wanted).length >= 10) await visit({ genre, project, learner, books });
      }
    });
  }
}

/** The judged ones of some books, best first. */
export async function orderedBy(model: Pick<Model, "score">, books: Book[]): Promise<Book[]> {
  const scores = await model.score(books.map(({ unit }) => unit));
  const order = books.map((_, at) => at).sort((one, other) => scores[other] - scores[one]);
  return order.map((at) => books[at]).filter(({ isJudged }) => isJudged);
}

export async function ranked(learner: Learner, books: Book[], examples: Book[]): Promise<Book[]> {
  const known = new Set(examples);
  const pool = books.filter((book) => !known.has(book));
  return orderedBy(await learner.train(examples, { pool: pool.map(({ unit }) => unit), seed: 1 }), pool);
}

export function precisionOf(ranking: readonly Book[]): number {
  return averagePrecision(ranking.map(({ wanted }, at) => ({ wanted, score: -at })));
}

export function drawExamples(books: Book[], size: number, seed: number): Book[] {
  const random = seededRandom(100 * size + seed);
  const ofKind = (kind: boolean): Book[] => books.filter(({ isJudged, wanted }) => isJudged && wanted === kind);
  return [true, false].flatMap((kind) => draw(ofKind(kind), random, size));
}

/** The books in the order in which a reviewer meets them, retraining after every batch, until none is left. */
export async function* review(learner: Learner, books: Book[], start: Book[], batchAfter = (_known: number): number => BATCH): AsyncGenerator<Book> {
  const examples = [...start];
  for (let next: Book[] = start; next.length > 0; examples.push(...next)) {
    next = (await ranked(learner, books, examples)).slice(0, batchAfter(examples.length));
    yield* next;
  }
}
