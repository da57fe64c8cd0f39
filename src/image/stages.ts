import sharp, { type Sharp } from "sharp";
import type { Box } from "../formats/format.ts";
import { blur } from "./aida/blur.ts";
import { aidaDetector, scoredSnippets } from "./aida/detector.ts";
import { BLURS, withoutEdges } from "./aida/features.ts";
import type { AidaModel } from "./aida/model.ts";
import { binarise } from "./aida/threshold.ts";
import { cutOut } from "./boxes.ts";
import type { ScoredBox } from "./detector.ts";
import type { GreyImage } from "./grey-image.ts";
import { inkPicture } from "./layout/analyse-page.ts";
import { columnBoxes, lineBoxes, type PageAnalysis } from "./layout/analysis.ts";
import { findVerse, VERSE_THRESHOLD } from "./verse/find-verse.ts";
import type { VerseModel } from "./verse/model.ts";

export interface Stage {
  name: string;
  /** What the picture shows, and what a fault in it means. */
  caption: string;
  picture: Sharp;
}

const TEAL = "#00798c";
const ORANGE = "#e4570f";
/** Regions that score lower are not worth pointing out as near misses. */
const NEAR_MISS = 0.02;

function plain({ width, height, pixels }: GreyImage): Sharp {
  return sharp(pixels, { raw: { width, height, channels: 1 } });
}

function marked(page: GreyImage, marks: string[]): Sharp {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${page.width}" height="${page.height}">${marks.join("")}</svg>`;
  return plain(page)
    .toColourspace("srgb")
    .composite([{ input: Buffer.from(svg) }]);
}

function shaded({ x, y, w, h }: Box, colour: string, opacity: number, outline: number = 0): string {
  return `<rect x="${x}" y="${y}" width="${w}" height="${h}" fill="${colour}" fill-opacity="${opacity}" stroke="${colour}" stroke-width="${outline}"/>`;
}

function scored({ box, score }: ScoredBox): string {
  const colour = score >= VERSE_THRESHOLD ? ORANGE : TEAL;
  const size = Math.round(box.w / 9);
  const tag = { x: box.x + box.w - 2.8 * size, y: box.y, w: 2.8 * size, h: 1.3 * size };
  return `${shaded(box, colour, 0, size / 6)}${shaded(tag, colour, 1)}<text x="${tag.x + tag.w / 2}" y="${tag.y + size}"
    text-anchor="middle" font-family="sans-serif" font-size="${size}" fill="white">${score.toFixed(2)}</text>`;
}

function scoresStage(page: GreyImage, shading: string[], regions: ScoredBox[], best: number): Stage {
  return {
    name: "scores",
    caption: `Orange boxes are found (${VERSE_THRESHOLD} or more); blue ones fell short. The best scores ${best.toFixed(2)}.`,
    picture: marked(page, [
      ...shading,
      ...regions.filter(({ score }) => score >= Math.min(NEAR_MISS, best)).map(scored),
    ]),
  };
}

function layoutStages(page: GreyImage, analysis: PageAnalysis): Stage[] {
  const columns = columnBoxes(analysis);
  const lines = lineBoxes(analysis);
  return [
    {
      name: "columns",
      caption: `${columns.length} found, at a skew of ${analysis.skew.toFixed(1)}°. A poem can be missed if its column is cut or joined to another.`,
      picture: marked(
        page,
        columns.map((box) => shaded(box, TEAL, 0.15, analysis.lineHeight / 4)),
      ),
    },
    {
      name: "lines",
      caption: `${lines.length} found, ${analysis.lineHeight.toFixed(1)} pixels apart. Each bar should start and end with its line of print.`,
      picture: marked(
        page,
        lines.map((box) => shaded(box, TEAL, 0.45)),
      ),
    },
  ];
}

function blurredStage(page: GreyImage, size: number): Stage {
  return {
    name: `blurred-${size}`,
    caption: `Averaged over ${size}×${size} pixels, as Aida sees it.`,
    picture: plain(blur(page, size)),
  };
}

export function pageStage(page: GreyImage): Stage {
  return {
    name: "page",
    caption: `As it is analysed: grey, ${page.width} × ${page.height} pixels.`,
    picture: plain(page),
  };
}

/** What the default detector makes of a page. The analysis must be in the picture's pixels. */
export function lineStages(page: GreyImage, analysis: PageAnalysis, model: VerseModel): Stage[] {
  const { score, poems, lineScores } = findVerse(analysis, model, { threshold: 0 });
  const lines = lineBoxes(analysis);
  const shading = lineScores().map((lineScore, line) => shaded(lines[line], ORANGE, 0.55 * lineScore));
  const ink = {
    name: "binary",
    caption: "The ink alone, with the light evened. Print that is lost here cannot be found.",
  };
  return [
    ...(analysis.source === "image"
      ? [blurredStage(page, BLURS[0]), { ...ink, picture: plain(inkPicture(page)) }]
      : []),
    ...layoutStages(page, analysis),
    scoresStage(page, shading, poems, score),
  ];
}

/** What Aida's method makes of a page. Each snippet has its own threshold, so the binary picture is made of snippets. */
export function aidaStages(page: GreyImage, analysis: PageAnalysis, model: AidaModel, snippet: boolean): Stage[] {
  const snippets = aidaDetector.examineScan(page, snippet).columns.flat();
  const scores = scoredSnippets(snippets, model);
  const binary = (size: number): GreyImage => {
    const pixels = new Uint8Array(page.pixels.length).fill(200);
    for (const box of snippets.map((snippet) => withoutEdges(snippet.box))) {
      const part = binarise(blur(cutOut(page, box), size)).pixels;
      for (let row = 0; row < box.h; row++)
        pixels.set(part.subarray(row * box.w, (row + 1) * box.w), (box.y + row) * page.width + box.x);
    }
    return { ...page, pixels };
  };
  return [
    ...BLURS.flatMap((size) => [
      blurredStage(page, size),
      {
        name: `binary-${size}`,
        caption: "Each snippet, cut between the two Gaussians of its greys.",
        picture: plain(binary(size)),
      },
    ]),
    ...layoutStages(page, analysis),
    scoresStage(page, [], scores, Math.max(...scores.map(({ score }) => score))),
  ];
}
