// Plants a piece of a wanted book, a twentieth of its host's length, in each of 30 other books, and counts how many of
// them come within the first tenth of the ranking from 15 examples of each kind. No piece is taken from an example.
// Usage: npx tsx bench/ranker/planted.ts DATA [--genre NAME] [--host-words N] [--draws N]
// The genre is travel in en-evans, with pieces from accounts of journeys, or else one of its tuning genres.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { itemKey } from "../../src/catalogue/items.ts";
import { mean } from "../../src/learners/metrics.ts";
import { draw, seededRandom } from "../../src/learners/random.ts";
import { openWordLearner } from "../../src/models/words/learner.ts";
import { withWorkProject } from "../../src/project/open.ts";
import { importCollection } from "../../src/tasks/import-collection.ts";
import { type Book, drawExamples, orderedBy, verdicts } from "./corpora.ts";
import { TUNING_GENRES } from "./tuning-genres.ts";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    genre: { type: "string" },
    "host-words": { type: "string", default: "0" },
    draws: { type: "string", default: "5" },
  },
});
const HOSTS = 30;
const CORPUS = "en-evans";
const [data] = positionals;

const travel = (name: string): string[][] => verdicts(data, { corpus: CORPUS, name, group: "" });
const tuning = TUNING_GENRES.find(({ corpus, name }) => corpus === CORPUS && name === values.genre);
const gold = tuning ? verdicts(data, tuning) : travel("travel_broad");
const sources = new Set((tuning ? gold : travel("travel")).flatMap(([id, verdict]) => (verdict === "yes" ? id : [])));

const pathOf = (id: string): string => join(data, CORPUS, "texts", `${id}.txt`);
/** Each with the blanks after it. */
const wordsOf = (id: string): string[] => readFileSync(pathOf(id), "utf8").split(/(?<=\s)(?=\S)/);

async function trial(seed: number, folder: string): Promise<number[]> {
  const random = seededRandom(seed);
  const books: Book[] = gold.map(([id, verdict]) => ({ id, unit: 0, wanted: verdict === "yes", isJudged: verdict !== "" }));
  const examples = drawExamples(books, Math.min(15, Math.floor(sources.size * 0.72)), seed);
  const pool = books.filter((book) => !examples.includes(book));
  const donors = pool.filter(({ id }) => sources.has(id)).map(({ id }) => wordsOf(id));
  const middles = new Map<string, number>();
  for (const { id } of draw(pool.filter(({ wanted, isJudged }) => isJudged && !wanted), random)) {
    if (middles.size === HOSTS) break;
    const host = wordsOf(id);
    const length = Math.round(host.length / 20);
    const [donor] = draw(donors.filter((words) => words.length > 1.5 * length), random, 1);
    if (!donor || host.length < Number(values["host-words"])) continue;
    const start = Math.floor((donor.length - length) * (0.2 + 0.6 * random()));
    const at = Math.floor(host.length * random());
    const parts = [host.slice(0, at), donor.slice(start, start + length), host.slice(at)];
    writeFileSync(join(folder, `${id}.txt`), parts.map((words) => words.join("")).join("\n\n"));
    middles.set(id, (at + length / 2) / (host.length + length));
  }
  return withWorkProject({}, async (project) => {
    const files = books.map(({ id }) => (middles.has(id) ? join(folder, `${id}.txt`) : pathOf(id)));
    await importCollection(project, files, { catalogues: [join(data, CORPUS, "catalogue.csv")] });
    for (const book of books) book.unit = itemKey(project, book.id);
    const learner = await openWordLearner(project, {});
    const model = await learner.train(examples, { pool: pool.map(({ unit }) => unit), seed: 1 });
    const ranking = await orderedBy(model, pool.map((book) => ({ ...book, isJudged: true })));
    const early = ranking.slice(0, Math.floor(pool.length / 10)).filter(({ id }) => middles.has(id));
    const stretches = model.bestStretches?.(early.map(({ unit }) => unit)) ?? [];
    const placed = stretches.filter((stretch, at) => {
      const middle = middles.get(early[at].id) as number;
      return stretch && Math.abs((stretch.from + stretch.to) / 2 - middle) < 0.05;
    });
    return [early.length, placed.length];
  });
}

const results: number[][] = [];
console.log("in_first_tenth,with_the_right_place");
for (let seed = 0; seed < Number(values.draws); seed++) {
  const folder = mkdtempSync(join(tmpdir(), "planted-"));
  results.push(await trial(seed, folder).finally(() => rmSync(folder, { recursive: true })));
  console.log(results[seed].join());
}
const [early, placed] = [0, 1].map((at) => mean(results.map((result) => result[at])).toFixed(1));
console.error(`Of ${HOSTS}, ${early} come within the first tenth, and ${placed} of those name the planted stretch`);
