import { GleanerError } from "../../basics/errors.ts";
import type { Box } from "../../formats/format.ts";
import type { Size } from "../../formats/scan/size.ts";
import { sigmoid } from "../../learners/log-odds.ts";
import { draw, seededRandom } from "../../learners/random.ts";
import { cutOut, overlap, sharedArea, wholeOf } from "../boxes.ts";
import type { Detector, DetectorTraining, ScoredBox, ShapeExample } from "../detector.ts";
import { ANALYSIS_VERSION } from "../layout/analysis.ts";
import { AIDA_VERSION, aidaFeatures } from "./features.ts";
import { type AidaModel, parseAidaModel, scoreAida, trainAida } from "./model.ts";
import { cutIntoSnippets } from "./snippets.ts";

export interface Snippet {
  box: Box;
  features: number[];
}

export interface SnippetPage extends Size {
  /** Each column's snippets, from the top. */
  columns: Snippet[][];
}

const NEEDS_SCAN = "it has only OCR, and the model aida needs a scan; use the default model";

const MOST_UNWANTED = 4000;
/** A snippet shows a region if this much of the smaller one lies in the other. */
const SHOWS = 0.5;

export function scoredSnippets(snippets: readonly Snippet[], model: AidaModel): ScoredBox[] {
  const odds = scoreAida(
    model,
    snippets.map(({ features }) => features),
  );
  return snippets.map(({ box }, at) => ({ box, score: sigmoid(odds[at]) }));
}

/** Hits that touch become one box. */
function merged(hits: ScoredBox[]): ScoredBox[] {
  const regions: ScoredBox[] = [];
  for (const { box, score } of hits) {
    const last = regions.at(-1);
    if (last && box.y <= last.box.y + last.box.h) {
      last.box.h = box.y + box.h - last.box.y;
      last.score = Math.max(last.score, score);
    } else regions.push({ box: { ...box }, score });
  }
  return regions;
}

/** The snippets known to be wanted and unwanted. One that a wanted region only grazes is neither. */
export function judgedSnippets(example: ShapeExample<SnippetPage>): { wanted: Snippet[]; unwanted: Snippet[] } {
  const snippets = example.shape.columns.flat();
  const shows = (boxes: Box[], { box }: Snippet): boolean => boxes.some((region) => overlap(region, box) >= SHOWS);
  const clear = snippets.filter(({ box }) => !example.boxes.some((region) => sharedArea(region, box) > 0));
  const isUnplaced = example.wanted && example.boxes.length === 0;
  return {
    wanted: snippets.filter((snippet) => shows(example.boxes, snippet) || (isUnplaced && snippets.length === 1)),
    unwanted: clear.filter((snippet) => !(isUnplaced || example.partial) || shows(example.unwanted, snippet)),
  };
}

function train(examples: ShapeExample<SnippetPage>[], options: DetectorTraining<AidaModel>): AidaModel {
  const judged = examples.map(judgedSnippets);
  const known = judged.flatMap(({ wanted }) => wanted);
  const allUnwanted = judged.flatMap(({ unwanted }) => unwanted);
  const unwanted = draw(allUnwanted, seededRandom(options.seed), MOST_UNWANTED);
  const fit = (wanted: Snippet[]): AidaModel => {
    const rows = [...wanted, ...unwanted].map(({ features }) => features);
    const verdicts = rows.map((_, at) => at < wanted.length);
    return trainAida(rows, verdicts, options).model;
  };
  const unplaced = examples
    .filter(({ wanted }, at) => wanted && judged[at].wanted.length === 0)
    .map(({ shape }) => shape.columns.flat());
  if (unplaced.length === 0) return fit(known);
  // Where nobody has said which snippet of a wanted page is meant, a first model picks the likeliest.
  const first = fit(known.length > 0 ? known : unplaced.flat());
  const likeliest = unplaced.map((snippets) => {
    const scores = scoredSnippets(snippets, first).map(({ score }) => score);
    return snippets[scores.indexOf(Math.max(...scores))];
  });
  return fit([...known, ...likeliest]);
}

/** Project Aida's method: a page is cut into snippets, and a network judges each by its margins, spacing and jaggedness. */
export const aidaDetector: Detector<SnippetPage, AidaModel> = {
  version: `${AIDA_VERSION}-${ANALYSIS_VERSION}`,
  examineScan(image, snippet) {
    const columns = (snippet ? [[wholeOf(image)]] : cutIntoSnippets(image)).map((boxes) =>
      boxes.map((box) => ({ box, features: aidaFeatures(cutOut(image, box)) })),
    );
    return { width: image.width, height: image.height, columns };
  },
  examineLayout() {
    throw new GleanerError(NEEDS_SCAN);
  },
  detect({ columns }, model, threshold) {
    const scored = columns.map((snippets) => scoredSnippets(snippets, model));
    return {
      score: Math.max(...scored.flat().map(({ score }) => score)),
      regions: scored.flatMap((column) => merged(column.filter(({ score }) => score >= threshold))),
    };
  },
  train,
  takesSettings: true,
  async stages(picture, analysis, model, snippet) {
    if (analysis.source === "ocr") throw new GleanerError(NEEDS_SCAN);
    return (await import("../stages.ts")).aidaStages(picture, analysis, model, snippet);
  },
  parse: parseAidaModel,
};
