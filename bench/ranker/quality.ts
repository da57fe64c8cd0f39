// Measures a text model on the genres that the default ranker was tuned on.
// Usage: npx tsx bench/ranker/quality.ts DATA [--model NAME] [--draws N] [--reviews N] [--only PATTERN] [--work FOLDER]
//   [--trials FILE] [--peer FILE]
// --trials writes the reviews' starting points for asreview.py, and --peer compares with what that printed.
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import Papa from "papaparse";
import { groupBy } from "../../src/basics/collections.ts";
import { csvLine } from "../../src/formats/table/spreadsheet-text.ts";
import { mean } from "../../src/learners/metrics.ts";
import {
  type Book,
  drawExamples,
  forEachStudy,
  geometricMean,
  precisionOf,
  ranked,
  review,
  type Study,
} from "./corpora.ts";
import { genresMatching, nameOf } from "./tuning-genres.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: "string" },
    draws: { type: "string", default: "5" },
    reviews: { type: "string", default: "3" },
    only: { type: "string", default: "" },
    work: { type: "string" },
    trials: { type: "string" },
    peer: { type: "string" },
  },
});

type Figures = { group: string; name: string; precisions: number[]; wasted: number; peer: number };

const peerRows = values.peer ? Papa.parse<string[]>(readFileSync(values.peer, "utf8")).data : [];
const peerWasted = new Map(peerRows.map(([name, wasted]) => [name, Number(wasted)]));

const starts = (books: Book[], size: number, count: string): Book[][] =>
  Array.from({ length: Number(count) }, (_, seed) => drawExamples(books, size, seed));

async function meanOver(draws: Book[][], trial: (examples: Book[]) => Promise<number>): Promise<number> {
  const results: number[] = [];
  for (const examples of draws) results.push(await trial(examples));
  return mean(results);
}

async function wastedReads({ learner, books }: Study, examples: Book[]): Promise<number> {
  let needed = Math.ceil(0.9 * books.filter((book) => book.wanted && !examples.includes(book)).length);
  let wasted = 0;
  for await (const { wanted } of review(learner, books, examples)) {
    if (!wanted) wasted++;
    else if (--needed === 0) break;
  }
  return wasted;
}

const results: Figures[] = [];
const trials: object[] = [];
console.log("genre,wanted,books,ap_from_5,ap_from_15,wasted,peer_wasted");
await forEachStudy(positionals[0], genresMatching(values.only), values, async (study) => {
  const { genre, learner, books } = study;
  const name = nameOf(genre);
  const wanted = books.filter((book) => book.wanted).length;
  const precisions: number[] = [];
  for (const size of [5, 15].filter((size) => size + 5 <= wanted)) {
    const precision = async (examples: Book[]): Promise<number> => precisionOf(await ranked(learner, books, examples));
    precisions.push(await meanOver(starts(books, size, values.draws), precision));
  }
  const reviews = starts(books, 2, values.reviews);
  const wasted = await meanOver(reviews, (examples) => wastedReads(study, examples));
  const peer = peerWasted.get(name) ?? Number.NaN;
  const figures = [precisions[0], precisions[1], wasted, peer].map((figure) => (figure >= 0 ? figure.toFixed(3) : ""));
  process.stdout.write(csvLine([name, wanted, books.length, ...figures]));
  results.push({ group: genre.group, name, precisions, wasted, peer });
  trials.push({
    genre: name,
    corpus: genre.corpus,
    ids: books.map(({ id }) => id),
    verdicts: books.map(({ isJudged, wanted }) => (isJudged ? Number(wanted) : -1)),
    starts: reviews.map((examples) => examples.map((book) => books.indexOf(book))),
  });
});
if (values.trials) writeFileSync(values.trials, JSON.stringify(trials));

// The additions keep a genre that is nearly solved from ruling a geometric mean.
for (const [group, own] of groupBy(results, ({ group }) => group)) {
  const shortfall = geometricMean(own.flatMap(({ precisions }) => precisions.map((precision) => 1.03 - precision)));
  const [wasted, peer] = (["wasted", "peer"] as const).map((side) =>
    geometricMean(own.map((one) => one[side] + 3)).toFixed(1),
  );
  console.error(
    `${group} (${own.length}): 1.03 - AP = ${shortfall.toFixed(3)}, wasted + 3 = ${wasted}${values.peer ? `, the peer's ${peer}` : ""}`,
  );
}
const behind = results.filter(({ wasted, peer }) => wasted > 1.2 * peer + 5).map(({ name }) => name);
if (values.peer) console.error(`Over 1.2 times the peer's wasted reads plus five: ${behind.join("; ") || "none"}`);
