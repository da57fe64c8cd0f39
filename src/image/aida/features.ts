import type { Box } from "../../formats/format.ts";
import { mean, variance } from "../../learners/metrics.ts";
import { cutOut, wholeOf } from "../boxes.ts";
import type { GreyImage } from "../grey-image.ts";
import { blur } from "./blur.ts";
import { binarise } from "./threshold.ts";

/** Raise it when a snippet would give other features, so that cached ones are made anew. */
export const AIDA_VERSION = 1;
export const BLURS = [3, 5, 7];
export const MEASURES = [
  "left margin",
  "right margin",
  "spacing mean",
  "spacing deviation",
  "jaggedness mean",
  "jaggedness deviation",
];
export const FEATURE_NAMES = BLURS.flatMap((size) => MEASURES.map((measure) => `${measure} ${size}×${size}`));

/** The share of the width, at either side, that holds the column rule, film border or slivers of the neighbouring column. */
const EDGE = 0.05;
/** A pixel row or column with no more than this share of ink counts as blank: real paper has specks. */
const SPECKS = 0.03;

function meanAndDeviation(values: number[]): number[] {
  return [values.length > 0 ? mean(values) : 0, values.length > 1 ? Math.sqrt(variance(values)) : 0];
}

/** Aida's measures of a binary snippet, in the order of `MEASURES`, as shares of its width. */
export function measureShape({ width, height, pixels }: GreyImage): number[] {
  const inkInColumn = new Uint32Array(width);
  const [gaps, ends]: number[][] = [[], []];
  for (let y = 0, blank = 0; y < height; y++) {
    const row = pixels.subarray(y * width, (y + 1) * width);
    let ink = 0;
    for (let x = 0; x < width; x++) {
      const isInk = ~row[x] & 1;
      ink += isInk;
      inkInColumn[x] += isInk;
    }
    if (ink <= width * SPECKS) {
      blank++;
      continue;
    }
    if (blank > 0 && ends.length > 0) gaps.push(blank);
    blank = 0;
    ends.push(width - 1 - row.lastIndexOf(0));
  }
  const inked = (ink: number): boolean => ink > height * SPECKS;
  const margins = [inkInColumn, inkInColumn.toReversed()].map((inks) =>
    inks.some(inked) ? inks.findIndex(inked) : width,
  );
  return [...margins, ...meanAndDeviation(gaps), ...meanAndDeviation(ends)].map((length) => length / width);
}

export function withoutEdges(snippet: Box): Box {
  const edge = Math.floor(snippet.w * EDGE);
  return { ...snippet, x: snippet.x + edge, w: snippet.w - 2 * edge };
}

/** The measures under each of the three blurs, in the order of `FEATURE_NAMES`. */
export function aidaFeatures(snippet: GreyImage): number[] {
  const inner = cutOut(snippet, withoutEdges(wholeOf(snippet)));
  return BLURS.flatMap((size) => measureShape(binarise(blur(inner, size))));
}
