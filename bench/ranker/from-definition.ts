// Average precision from a written definition alone, beside BM25 on the same words and stems.
// Usage: npx tsx bench/ranker/from-definition.ts DATA [--work FOLDER]
import { parseArgs } from "node:util";
import { mean, sum } from "../../src/learners/metrics.ts";
import { countBelow } from "../../src/basics/order.ts";
import { readCounts } from "../../src/content/counts-cache.ts";
import { csvLine } from "../../src/formats/table/spreadsheet-text.ts";
import { bookOf } from "../../src/models/words/profiles.ts";
import type { Project } from "../../src/project/project.ts";
import { countWords, decodeCounts } from "../../src/text/word-counts.ts";
import { forEachStudy, orderedBy, precisionOf } from "./corpora.ts";
import { definitionOf } from "./definitions.ts";
import { TUNING_GENRES } from "./tuning-genres.ts";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { work: { type: "string" } } });
const K1 = 1.2;
const B = 0.75;

/** It sees the catalogue's title as part of the text. */
function bm25(project: Project, units: readonly number[], query: string): Float64Array {
  const stems = [...decodeCounts(countWords(Buffer.from(query)).counts).hashes];
  const books = units.map((unit) => {
    const title = countWords(Buffer.from(bookOf(project, unit).title)).counts;
    const parts = [readCounts(project, unit) as Uint8Array, title].map(decodeCounts);
    const uses = (stem: number): number =>
      sum(parts.map(({ hashes, counts }) => (hashes[countBelow(hashes, stem)] === stem ? counts[countBelow(hashes, stem)] : 0)));
    return { length: sum(parts.map(({ counts }) => counts.reduce((all, count) => all + count, 0))), uses: stems.map(uses) };
  });
  const meanLength = mean(books.map(({ length }) => length));
  const rarities = stems.map((_, stem) => {
    const holders = books.filter(({ uses }) => uses[stem] > 0).length;
    return Math.log(1 + (books.length - holders + 0.5) / (holders + 0.5));
  });
  return Float64Array.from(books, ({ length, uses }) =>
    sum(uses.map((count, stem) => (rarities[stem] * count * (K1 + 1)) / (count + K1 * (1 - B + (B * length) / meanLength)))),
  );
}

const results: [own: number, peer: number][] = [];
console.log("corpus,genre,gleaner,bm25");
await forEachStudy(positionals[0], TUNING_GENRES.filter(definitionOf), values, async ({ genre, project, learner, books }) => {
  const description = definitionOf(genre) as string;
  const model = await learner.train([], { pool: books.map(({ unit }) => unit), seed: 1, description });
  const own = precisionOf(await orderedBy(model, books));
  const peer = precisionOf(await orderedBy({ score: async (units) => bm25(project, units, description) }, books));
  results.push([own, peer]);
  process.stdout.write(csvLine([genre.corpus, genre.name, own.toFixed(3), peer.toFixed(3)]));
});
const [own, peer] = [0, 1].map((side) => mean(results.map((result) => result[side])).toFixed(3));
const wins = results.filter(([one, other]) => one > other).length;
console.error(`Mean AP ${own} against BM25's ${peer}; ahead on ${wins} of ${results.length} genres`);
