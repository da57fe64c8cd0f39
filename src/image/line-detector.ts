import { crc32 } from "node:zlib";
import type { Detector } from "./detector.ts";
import { analyseLayout } from "./layout/analyse-layout.ts";
import { analysePage } from "./layout/analyse-page.ts";
import { ANALYSIS_VERSION, type PageAnalysis } from "./layout/analysis.ts";
import { logOdds } from "./odds.ts";
import { extremes, toSketch } from "./sketch.ts";
import { FEATURES, featuresOf } from "./verse/features.ts";
import { findVerse } from "./verse/find-verse.ts";
import { builtInVerseModel, parseVerseModel, type VerseModel } from "./verse/model.ts";
import { trainVerseModel } from "./verse/train.ts";

const SKETCH = { lines: 6, featureScale: 30, oddsScale: 8 };

/** The default: a network that reads the shapes of the lines in each column. */
export const lineDetector: Detector<PageAnalysis, VerseModel> = {
  get version() {
    return `${ANALYSIS_VERSION}-${crc32(JSON.stringify(builtInVerseModel()))}`;
  },
  examineScan: (image, snippet) => analysePage(image, { snippet }),
  examineLayout: (layout, snippet) => analyseLayout(layout, { snippet }),
  sketch(page) {
    const features = extremes(page.columns.map(featuresOf), FEATURES, SKETCH.lines);
    const verse = logOdds(findVerse(page, builtInVerseModel()).score);
    return toSketch([verse * SKETCH.oddsScale, ...features.map((value) => value * SKETCH.featureScale)]);
  },
  detect(page, model, threshold) {
    const { score, poems } = findVerse(page, model, { threshold });
    return { score, regions: poems };
  },
  train: (examples, { seed, startFrom }) =>
    trainVerseModel(
      examples.map(({ shape, ...verdicts }) => ({ analysis: shape, ...verdicts })),
      { seed, startFrom },
    ),
  parse: parseVerseModel,
};
