// Average precision by page, and F1 by line, from a few marked passages. It draws as the yardstick does, in one process.
// Usage: npx tsx bench/passages/quality.ts CORPUS GENRE... [--draws N] [--rounds N] [--work FOLDER]
// With --rounds, the best 20 pages are then judged so many times, and the share of them that were wanted is given.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { crc32 } from "node:zlib";
import Papa from "papaparse";
import { groupBy } from "../../src/basics/collections.ts";
import { itemKey } from "../../src/catalogue/items.ts";
import { addGenre } from "../../src/labels/genres.ts";
import { passageSelector } from "../../src/labels/passages.ts";
import { prepareGenre } from "../../src/labels/prepare-genre.ts";
import { addLabel } from "../../src/labels/record.ts";
import { averagePrecision, mean } from "../../src/learners/metrics.ts";
import { draw, seededRandom } from "../../src/learners/random.ts";
import { withWorkProject } from "../../src/project/open.ts";
import type { Project } from "../../src/project/project.ts";
import { rankPool } from "../../src/ranking/ranking.ts";
import { Trainer } from "../../src/ranking/trainer.ts";
import { trainingSet } from "../../src/ranking/training-set.ts";
import { importCollection } from "../../src/tasks/import-collection.ts";
import { describeUnits, rankableUnits } from "../../src/units/units.ts";

type Part = Record<"id" | "genre" | "label", string> & Record<"page" | "first_line" | "last_line", number>;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { draws: { type: "string" }, rounds: { type: "string" }, work: { type: "string" } },
});
const [corpus, ...genres] = positionals;
const parts = Papa.parse<Part>(readFileSync(join(corpus, "parts.csv"), "utf8"), {
  header: true,
  dynamicTyping: (column) => column !== "id",
}).data;
const pageName = ({ id, page }: { id: string; page?: number }): string => `${id} ${page}`;
const linesOf = (page: string, first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, at) => `${page} ${first + at}`);
const allLines = (some: Part[]): Set<string> =>
  new Set(some.flatMap((part) => linesOf(pageName(part), part.first_line, part.last_line)));
let pages: Map<number, { id: string; page?: number }> | undefined;

async function trial(project: Project, name: string, size: number, seed: number): Promise<number[]> {
  const own = parts.filter(({ genre }) => genre === name);
  const wanted = groupBy(
    own.filter(({ label }) => label === "yes"),
    pageName,
  );
  const marked = new Set(own.map(pageName));
  const genre = addGenre(project, `${name} ${size} ${seed} ${Date.now()}`, { byPassage: true });
  await prepareGenre(project, genre.name);
  const units = rankableUnits(project, genre);
  pages ??= new Map(describeUnits(project, genre, units).map((page, at) => [units[at], page]));
  const named = (unit: number): { id: string; page?: number } => pages?.get(unit) as { id: string };
  const mark = async ({ id, page, first_line, last_line }: Part): Promise<void> => {
    const select = await passageSelector(project, itemKey(project, id));
    addLabel(project, genre.name, {
      id,
      verdict: "yes",
      passage: select({ page, firstLine: first_line, lastLine: last_line }),
    });
  };
  const random = seededRandom(crc32(`${name} ${size} ${seed}`));
  const books = new Map(draw([...groupBy([...wanted.values()].flat(), ({ id }) => id)], random, size));
  for (const inBook of books.values()) await mark(draw(inBook, random, 1)[0]);
  for (const unit of draw(
    units.filter((one) => !marked.has(pageName(named(one)))),
    random,
    size,
  )) {
    addLabel(project, genre.name, { ...named(unit), verdict: "no" });
  }
  const trainer = await Trainer.open(project, genre);
  const [ranking] = await rankPool(trainer, trainingSet(project, genre, units), {});
  const pool = ranking.units
    .map((unit, at) => ({ unit, page: pageName(named(unit)), score: ranking.scores[at] }))
    .filter(({ unit, page }) => !books.has(named(unit).id) && (wanted.has(page) || !marked.has(page)))
    .map((entry) => ({ ...entry, wanted: wanted.has(entry.page) }));
  const hits = pool.filter((entry) => entry.wanted);
  const passages = (await ranking.model.passages?.(hits.map(({ unit }) => unit))) ?? [];
  const gold = allLines(hits.flatMap(({ page }) => wanted.get(page) ?? []));
  const doubtful = allLines(own.filter(({ label }) => label !== "yes"));
  const found = hits
    .flatMap(({ page }, at) => linesOf(page, passages[at]?.firstLine ?? 1, passages[at]?.lastLine ?? 0))
    .filter((line) => !doubtful.has(line));
  const yeses = pool.filter(({ score }) => score > 0);
  let read = 0;
  let finds = 0;
  for (let round = 0; round < Number(values.rounds ?? 0); round++) {
    const [next] = await rankPool(trainer, trainingSet(project, genre, units), { top: 400 });
    const isSure = (unit: number): boolean => wanted.has(pageName(named(unit))) || !marked.has(pageName(named(unit)));
    for (const unit of next.units.filter(isSure).slice(0, 20)) {
      const own = wanted.get(pageName(named(unit)));
      for (const part of own ?? []) await mark(part);
      if (!own) addLabel(project, genre.name, { ...named(unit), verdict: "no" });
      read++;
      finds += Number(!!own);
    }
  }
  return [
    averagePrecision(pool),
    (2 * found.filter((line) => gold.has(line)).length) / (found.length + gold.size),
    (2 * yeses.filter((entry) => entry.wanted).length) / (yeses.length + hits.length),
    finds / read,
  ];
}

await withWorkProject({ work: values.work, threads: 1 }, async (project) => {
  await importCollection(project, [join(corpus, "texts")]);
  const precisions: number[] = [];
  for (const genre of genres) {
    const figures: string[] = [];
    for (const size of values.rounds ? [5] : [5, 15]) {
      const trials: number[][] = [];
      for (let seed = 0; seed < Number(values.draws ?? 5); seed++) trials.push(await trial(project, genre, size, seed));
      const [precision, lines, pagesF1, hitRate] = [0, 1, 2, 3].map((at) => mean(trials.map((one) => one[at])));
      precisions.push(precision);
      const later = values.rounds ? `, hit rate ${hitRate.toFixed(3)}` : "";
      figures.push(
        `from ${size}: AP ${precision.toFixed(3)}, line F1 ${lines.toFixed(2)}, page F1 ${pagesF1.toFixed(2)}${later}`,
      );
    }
    console.log(genre.padEnd(14), figures.join("; "));
  }
  console.log("Geometric mean of AP:", Math.exp(mean(precisions.map(Math.log))).toFixed(3));
});
