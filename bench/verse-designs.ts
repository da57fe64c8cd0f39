// Compares what the verse network is shown. Each design learns from typeset columns alone and ranks the real snippets:
// npx tsx bench/verse-designs.ts NEWSPAPERS BOOKS...
import { readFileSync } from "node:fs";
import { greyOf, openScan } from "../src/image/decode.ts";
import type { GreyImage } from "../src/image/grey-image.ts";
import { analysePage, inkPicture } from "../src/image/layout/analyse-page.ts";
import { columnOf, type PageAnalysis } from "../src/image/layout/analysis.ts";
import { FEATURES, featuresOf, SHAPE_FEATURES } from "../src/image/verse/features.ts";
import { fitNetwork } from "../src/image/verse/fit.ts";
import { lessonsOf, type VerseExample } from "../src/image/verse/lessons.ts";
import { regionsOf } from "../src/image/verse/regions.ts";
import { scoreLines } from "../src/learners/line-network.ts";
import { averagePrecision } from "../src/learners/metrics.ts";
import { seededRandom } from "../src/learners/random.ts";
import { namedFolders } from "../training/folders.ts";
import { readScans } from "../training/newspapers.ts";
import { examplesOf } from "../training/typeset-examples.ts";
import { typesetColumn } from "../training/typesetting/columns.ts";
import { readBooks } from "../training/typesetting/copy.ts";
import { openTypeCase } from "../training/typesetting/type-case.ts";

const COLUMNS = 2500;
const SEEDS = [1, 2];
const ROWS_PER_WIDTH = 40;

/** A snippet as the network sees it: rows placed as in `analysis`, with their features. */
type Design = (image: GreyImage, found: PageAnalysis) => { analysis: PageAnalysis; features: Float32Array };

function firstFeatures(count: number): Design {
  return (_, analysis) => {
    const all = analysis.columns.length > 0 ? featuresOf(analysis.columns[0]) : new Float32Array();
    return { analysis, features: all.map((value, at) => (at % FEATURES < count ? value : 0)) };
  };
}

/** No lines are found: the network runs down the rows of the reduced picture. */
const pixels: Design = (image, found) => {
  const { width, height, pixels } = inkPicture(image);
  const step = width / ROWS_PER_WIDTH;
  const rows = Array.from({ length: Math.ceil(height / step) }, (_, row) => (row + 0.5) * step);
  const [sums, counts] = [0, 1].map(() => new Float32Array(rows.length * FEATURES));
  pixels.forEach((grey, at) => {
    const cell = Math.floor(at / width / step) * FEATURES + 1 + Math.floor(((at % width) * (FEATURES - 1)) / width);
    sums[cell] += 1 - grey / 255;
    counts[cell]++;
  });
  const column = columnOf(
    rows.map((y) => ({ x: 0, y, size: step, start: 0, end: width, looks: [] })),
    width,
  );
  const features = sums.map((sum, at) => (at % FEATURES ? 4 * Math.sqrt(sum / (counts[at] || 1)) - 1.5 : 1));
  return { analysis: { ...found, columns: [column] }, features };
};

const DESIGNS: Record<string, Design> = {
  pixels,
  "margins of lines": firstFeatures(3),
  "shapes of lines": firstFeatures(SHAPE_FEATURES),
  "shapes and looks of lines": firstFeatures(FEATURES),
};

const { newspapers, books: folders } = namedFolders();
const typeCase = await openTypeCase();
const books = readBooks(folders);
const typeset: { image: GreyImage; example: VerseExample }[] = [];
for (let seed = 1; seed <= COLUMNS; seed++) {
  const column = await typesetColumn(typeCase, books, seed);
  typeset.push({ image: column.scan, example: examplesOf(column)[0] });
}
const snippets = readScans(newspapers, "snippets");
const images = await Promise.all(snippets.map(async ({ path }) => greyOf(await openScan(readFileSync(path)))));

for (const [name, design] of Object.entries(DESIGNS)) {
  const pages = typeset.map(({ image, example }) => {
    const { analysis, features } = design(image, example.analysis);
    const page = lessonsOf({ ...example, analysis });
    return { ...page, lessons: page.lessons.map((lesson) => ({ ...lesson, features })) };
  });
  const real = images.map((image) => design(image, analysePage(image, { snippet: true })).features);
  const precisions = SEEDS.map((seed) => {
    const weights = fitNetwork([{ pages: () => pages, passages: 16 }], {
      steps: 3000,
      rate: 0.004,
      decay: 0.25,
      random: seededRandom(seed),
    });
    const scores = scoreLines([weights], real).map((lines) =>
      Math.max(-99, ...regionsOf(lines).map(({ odds }) => odds)),
    );
    return averagePrecision(snippets.map(({ wanted }, at) => ({ wanted, score: scores[at] }))).toFixed(3);
  });
  console.log(`${name}: average precision ${precisions.join(", ")}`);
}
