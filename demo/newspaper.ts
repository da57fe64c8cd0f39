import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import Papa from "papaparse";
import sharp from "sharp";
import type { Box, Layout } from "../src/formats/format.ts";
import { greyOf, openScan } from "../src/image/decode.ts";
import { DEFAULT_SEED, type Random, seededRandom } from "../src/learners/random.ts";
import { TITLES } from "./newspaper-copy.ts";
import { makeUpPage } from "./newspaper-page.ts";
import { type Forme, loadMeasure } from "./newspaper-type.ts";

export interface TypesetPage {
  id: string;
  path: string;
  title: string;
  date: string;
  /** Every line as it was set, like faultless OCR. */
  layout: Layout;
  poems: Box[];
  tables: Box[];
}

/** Prints a forme on grainy paper under uneven light. */
async function print(forme: Forme, random: Random): Promise<Buffer> {
  const { width, height, pixels } = await greyOf(await openScan(forme.pdf()));
  const [paper, shade] = [215 + 25 * random(), 25 * random()];
  const grain = Float32Array.from({ length: 9973 }, () => 14 * (random() - 0.5));
  for (let y = 0, at = 0; y < height; y++) {
    const offset = Math.floor(random() * grain.length);
    for (let x = 0; x < width; x++, at++) {
      const light = paper - (shade * x) / width;
      pixels[at] = 25 + ((light - 25) * pixels[at]) / 255 + grain[(offset + x) % grain.length];
    }
  }
  return sharp(pixels, { raw: { width, height, channels: 1 } })
    .toColourspace("b-w")
    .jpeg()
    .toBuffer();
}

/**
 * Typesets synthetic newspaper pages into `folder/images`, and writes `catalogue.csv`, `gold.csv` (which pages have
 * verse) and `boxes.csv` (where) beside them. Every other page has verse, starting with the first; every third has a
 * table of prices.
 */
export async function writeNewspapers(
  folder: string,
  { pages: count = 12, seed = DEFAULT_SEED }: { pages?: number; seed?: number } = {},
): Promise<TypesetPage[]> {
  await mkdir(join(folder, "images"), { recursive: true });
  const [measure, random] = [await loadMeasure(), seededRandom(seed)];
  const pages: TypesetPage[] = [];
  for (let number = 0; number < count; number++) {
    const paper = Math.floor(number / 2) % TITLES.length;
    const title = TITLES[paper];
    const date = new Date(Date.UTC(1860, 0, 7 + 63 * number)).toISOString().slice(0, 10);
    const articles = { poems: [1, 0, 2, 0][number % 4], tables: Number(number % 3 === 1) };
    const plan = { title, date, columns: 4 + (paper % 2), ruled: paper < 2, ...articles };
    const { forme, poems, tables } = makeUpPage(plan, measure, random);
    const id = `${title.split(" ")[2].toLowerCase()}-${date}`;
    const path = join(folder, "images", `${id}.jpg`);
    await writeFile(path, await print(forme, random));
    const layout = { width: forme.width, height: forme.height, lines: forme.lines };
    pages.push({ id, path, title, date, layout, poems, tables });
  }
  const tables = {
    catalogue: pages.map(({ id, title, date }) => ({ id, title, date, language: "en" })),
    gold: pages.map(({ id, poems }) => ({ id, poem: poems.length > 0 ? "yes" : "no" })),
    boxes: pages.flatMap(({ id, poems }) => poems.map((box) => ({ id, ...box }))),
  };
  for (const [name, rows] of Object.entries(tables)) {
    await writeFile(join(folder, `${name}.csv`), Papa.unparse<object>(rows));
  }
  return pages;
}
