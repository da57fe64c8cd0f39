import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import sharp from "sharp";
import type { Box } from "../src/formats/format.ts";
import { scaleBox } from "../src/image/boxes.ts";
import { greyOf, openScan } from "../src/image/decode.ts";
import { analyseLayout } from "../src/image/layout/analyse-layout.ts";
import { analysePage } from "../src/image/layout/analyse-page.ts";
import { lineBoxes, type PageAnalysis } from "../src/image/layout/analysis.ts";
import type { VerseExample } from "../src/image/verse/lessons.ts";

/** A labelled page or snippet, from the folders that `training/README.md` describes. */
export interface Scan {
  id: string;
  path: string;
  title: string;
  /** The page that it is, or was cut from. */
  page: string;
  snippet: boolean;
  wanted: boolean;
  boxes: Box[];
}

export function readScans(folder: string, kind: "pages" | "snippets"): Scan[] {
  const rows = (name: string): Record<string, string>[] =>
    Papa.parse<Record<string, string>>(readFileSync(join(folder, kind, name), "utf8").trim(), { header: true }).data;
  const boxes = kind === "pages" ? rows("boxes.csv") : [];
  return rows("gold.csv").map(({ id, poem, title, page = id }) => ({
    id,
    title,
    page,
    path: join(folder, kind, "images", `${id}.jpg`),
    snippet: kind === "snippets",
    wanted: poem === "yes",
    boxes: boxes.filter((box) => box.id === id).map(({ x, y, w, h }) => ({ x: +x, y: +y, w: +w, h: +h })),
  }));
}

/** Each scan is learnt at these sizes, so that the network meets the same lines measured a little differently. */
const SIZES = [1, 0.82, 0.64];

export async function examplesOfScan({ path, snippet, wanted, boxes }: Scan): Promise<VerseExample[]> {
  const scan = await openScan(readFileSync(path));
  const grey = await greyOf(scan);
  const analyses: PageAnalysis[] = [];
  for (const size of SIZES) {
    const [width, height] = [Math.round(grey.width * size), Math.round(grey.height * size)];
    const pixels = await sharp(grey.pixels, { raw: { width: grey.width, height: grey.height, channels: 1 } })
      .resize(width, height, { fit: "fill" })
      .extractChannel(0)
      .raw()
      .toBuffer();
    analyses.push(analysePage({ width, height, pixels }, { snippet }));
  }
  return [...analyses, asOcr(analyses[0], snippet)].map((analysis) => ({
    analysis,
    wanted,
    boxes: boxes.map((box) => scaleBox(box, scan, analysis)),
  }));
}

/** The scans have no OCR, so the lines found on them stand in for OCR line boxes without text. */
function asOcr(page: PageAnalysis, snippet: boolean): PageAnalysis {
  const lines = lineBoxes(page).map(({ x, y, w, h }) => ({ x, y: y - h / 4, w, h: 1.5 * h, text: "" }));
  return analyseLayout({ width: page.width, height: page.height, lines }, { snippet });
}
