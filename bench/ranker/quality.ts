// Measures a text model on the genres that the default ranker was tuned on.
// Usage: npx tsx bench/ranker/quality.ts DATA [--model NAME] [--draws N] [--reviews N] [--work FOLDER]
// DATA has a folder for each corpus, with texts/, catalogue.csv and gold.csv. --work keeps the imports for the next run.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import Papa from "papaparse";
import { groupBy } from "../../src/basics/collections.ts";
import { itemKey } from "../../src/catalogue/items.ts";
import { csvLine } from "../../src/formats/table/spreadsheet-text.ts";
import { addGenre, listGenres } from "../../src/labels/genres.ts";
import { averagePrecision, mean } from "../../src/learners/metrics.ts";
import { draw, seededRandom } from "../../src/learners/random.ts";
import { methodNamed } from "../../src/models/evidence.ts";
import type { Example, Learner } from "../../src/models/method.ts";
import { withWorkProject } from "../../src/project/open.ts";
import { importCollection } from "../../src/tasks/import-collection.ts";
import { TUNING_GENRES, type TuningGenre } from "./tuning-genres.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: "string" },
    draws: { type: "string", default: "5" },
    reviews: { type: "string", default: "1" },
    work: { type: "string" },
  },
});
const BATCH = 5;

type Book = Example & { isJudged: boolean };
type Figures = { group: string; shortfalls: number[]; wasted: number };

const geometricMean = (numbers: number[]): number => Math.exp(mean(numbers.map(Math.log)));

function table(corpus: string, name: string): Record<string, string>[] {
  const text = readFileSync(join(positionals[0], corpus, name), "utf8");
  return Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true }).data;
}

/** Each id's verdict: yes, no, or nothing where it is doubtful. */
function verdicts({ corpus, name, subjects, thinnedTo = Number.POSITIVE_INFINITY }: TuningGenre): string[][] {
  const all = subjects
    ? table(corpus, "catalogue.csv").map((row) => [row.id, subjects.test(row.subjects) ? "yes" : "no"])
    : table(corpus, "gold.csv").map((row) => [row.id, row[name]]);
  const kept = new Set(
    draw(
      all.filter(([, verdict]) => verdict === "yes"),
      seededRandom(0),
      thinnedTo,
    ),
  );
  return all.filter((row) => row[1] !== "yes" || kept.has(row));
}

async function ranked(learner: Learner, books: Book[], examples: Book[]): Promise<Book[]> {
  const known = new Set(examples);
  const pool = books.filter((book) => !known.has(book));
  const units = pool.map(({ unit }) => unit);
  const scores = await (await learner.train(examples, { pool: units, seed: 1 })).score(units);
  const order = pool.map((_, at) => at).sort((one, other) => scores[other] - scores[one]);
  return order.map((at) => pool[at]).filter(({ isJudged }) => isJudged);
}

function drawExamples(books: Book[], size: number, seed: number): Book[] {
  const random = seededRandom(100 * size + seed);
  return [true, false].flatMap((kind) =>
    draw(
      books.filter(({ isJudged, wanted }) => isJudged && wanted === kind),
      random,
      size,
    ),
  );
}

async function wastedReads(learner: Learner, books: Book[], examples: Book[]): Promise<number> {
  let needed = Math.ceil(0.9 * books.filter((book) => book.wanted && !examples.includes(book)).length);
  let wasted = 0;
  while (needed > 0) {
    for (const book of (await ranked(learner, books, examples)).slice(0, BATCH)) {
      if (book.wanted) needed--;
      else if (needed > 0) wasted++;
      examples.push(book);
    }
  }
  return wasted;
}

async function measure(genre: TuningGenre, learner: Learner, books: Book[]): Promise<Figures> {
  const meanOver = async (
    runs: number,
    size: number,
    trial: (examples: Book[]) => Promise<number>,
  ): Promise<number> => {
    const results: number[] = [];
    for (let seed = 0; seed < runs; seed++) results.push(await trial(drawExamples(books, size, seed)));
    return mean(results);
  };
  // Small corpora are quick to rank, and their figures vary more.
  const repeats = books.length < 1000 ? 4 : 1;
  const wanted = books.filter((book) => book.wanted).length;
  const precisions: number[] = [];
  for (const size of [5, 15].filter((size) => size + 5 <= wanted)) {
    precisions.push(
      await meanOver(repeats * Number(values.draws), size, async (examples) =>
        averagePrecision((await ranked(learner, books, examples)).map(({ wanted }, at) => ({ wanted, score: -at }))),
      ),
    );
  }
  const wasted = await meanOver(repeats * Number(values.reviews), 2, (examples) =>
    wastedReads(learner, books, examples),
  );
  const figures = [precisions[0], precisions[1], wasted].map((figure) => (figure >= 0 ? figure.toFixed(3) : ""));
  process.stdout.write(csvLine([genre.corpus, genre.name, wanted, books.length, ...figures]));
  // The additions keep a genre that is nearly solved from ruling a geometric mean.
  return { group: genre.group, shortfalls: precisions.map((precision) => 1.03 - precision), wasted: wasted + 3 };
}

const results: Figures[] = [];
console.log("corpus,genre,wanted,books,ap_from_5,ap_from_15,wasted");
const collections = groupBy(TUNING_GENRES, ({ corpus, name, thinnedTo }) => (thinnedTo ? `${corpus}-${name}` : corpus));
for (const [name, genres] of collections) {
  await withWorkProject({ work: values.work && join(values.work, name) }, async (project) => {
    const folder = join(positionals[0], genres[0].corpus);
    const files = verdicts(genres[0]).map(([id]) => join(folder, "texts", `${id}.txt`));
    await importCollection(project, files, { catalogues: [join(folder, "catalogue.csv")] });
    const sought = listGenres(project)[0] ?? addGenre(project, "sought");
    const learner = await methodNamed(sought, values.model).open(project, sought, {});
    for (const genre of genres) {
      const books = verdicts(genre).map(([id, verdict]) => ({
        unit: itemKey(project, id),
        wanted: verdict === "yes",
        isJudged: verdict !== "",
      }));
      if (books.filter(({ wanted }) => wanted).length >= 10) results.push(await measure(genre, learner, books));
    }
  });
}
const groups = [...groupBy(results, ({ group }) => group)].map(([group, figures]) => ({
  group,
  shortfall: geometricMean(figures.flatMap(({ shortfalls }) => shortfalls)),
  wasted: geometricMean(figures.map(({ wasted }) => wasted)),
}));
const overall = (figure: "shortfall" | "wasted"): number => geometricMean(groups.map((group) => group[figure]));
for (const { group, shortfall, wasted } of [
  ...groups,
  { group: "all", shortfall: overall("shortfall"), wasted: overall("wasted") },
]) {
  console.error(`${group}: 1.03 - AP = ${shortfall.toFixed(3)}, wasted + 3 = ${wasted.toFixed(1)}`);
}
