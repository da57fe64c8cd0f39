import { inSlices } from "../../basics/collections.ts";
import { highestFirst } from "../../basics/order.ts";
import type { Task } from "../../basics/task.ts";
import { counted } from "../../basics/wording.ts";
import type { ImageModel } from "../../image/detector.ts";
import { logOdds, MOST_ODDS } from "../../learners/log-odds.ts";
import { median } from "../../learners/metrics.ts";
import type { Rescored } from "../method.ts";
import { hashNumber, type PageScores } from "./page-scores.ts";
import type { ShapeStore } from "./shape-store.ts";

export interface RescoringLimits {
  /** Up to this many pages, every model reads every one. */
  whole: number;
  /** Beyond that it reads this many of the likeliest. */
  head: number;
}

const LIMITS: RescoringLimits = { whole: 4000, head: 120 };
/** Even an unlikely page is scored again once the labelled pages have grown by this factor since its last score. */
const OUTGROWN = 4;
const UNREADABLE = -MOST_ODDS - 1;
const NO_REGIONS = 2;
const PAGES_PER_STEP = 2000;
/** Four decimals are short to store, and the same whether they come from the cache or not. */
const PRECISION = 1e4;

async function read(
  store: ShapeStore,
  model: ImageModel,
  pages: readonly number[],
  task: Task,
): Promise<{ page: number; odds: number }[]> {
  const scores: { page: number; odds: number }[] = [];
  for await (const { page, score } of store.detect(model, pages, NO_REGIONS, task)) {
    scores.push({ page, odds: Math.round(logOdds(score) * PRECISION) / PRECISION });
  }
  return scores;
}

/** The log-odds of each page. */
export async function scorePages(
  store: ShapeStore,
  model: ImageModel,
  pages: readonly number[],
  task: Task,
): Promise<Float64Array> {
  const scores = new Map((await read(store, model, pages, task)).map(({ page, odds }) => [page, odds]));
  return Float64Array.from(pages, (page) => scores.get(page) ?? UNREADABLE);
}

/**
 * Like `scorePages`, for a model that follows others of its genre. Reading half a million pages would take minutes
 * after each verdict, so in a large pool it reads the likeliest, and the others keep the scores that they have.
 */
export async function rescorePages(
  store: ShapeStore,
  scored: PageScores,
  { model, lessons }: { model: ImageModel; lessons: number },
  pages: readonly number[],
  task: Task,
  limits: RescoringLimits = LIMITS,
): Promise<Rescored> {
  const scorer = { model: hashNumber(model), lessons };
  const isFresh = (page: number): boolean => scored.model[page] === scorer.model;
  const catchUp = async (due: readonly number[]): Promise<void> => {
    let done = 0;
    for (const some of inSlices(due, PAGES_PER_STEP)) {
      task.onProgress?.({ step: "Scoring pages", done, total: due.length });
      scored.keep(await read(store, model, some, task), scorer);
      done += some.length;
    }
  };
  const isSmall = pages.length <= limits.whole;
  await catchUp(pages.filter((page) => !isFresh(page) && (isSmall || !(scored.lessons[page] * OUTGROWN > lessons))));

  // The likeliest pages are chosen by the scores from before this model, so that a second call scores nothing new.
  const scores = new Float64Array(pages.length);
  for (let at = 0; at < pages.length; at++) scores[at] = (isFresh(pages[at]) ? scored.earlier : scored.odds)[pages[at]];
  const head = highestFirst(scores, limits.head).map((at) => pages[at]);
  await catchUp(head.filter((page) => !isFresh(page)));

  const middle = median(head.map((page) => scored.odds[page]));
  let older = 0;
  for (let at = 0; at < pages.length; at++) {
    const odds = scored.odds[pages[at]];
    if (Number.isNaN(odds)) scores[at] = UNREADABLE;
    else if (isFresh(pages[at])) scores[at] = odds;
    else {
      scores[at] = cappedBelow(middle, odds);
      older++;
    }
  }
  if (older > 0) {
    task.onNotice?.(
      `The newest model read ${counted(pages.length - older, "page")}; the others keep an earlier model's score. To read all, use: gleaner poems --model FILE`,
    );
  }
  return { scores, isOlder: (page) => !isFresh(page) };
}

/** Keeps older models' scores in their order but below `middle`, so that the current model's finds come first. */
function cappedBelow(middle: number, odds: number): number {
  return middle > 0 ? Math.min(odds, middle - (MOST_ODDS + 1 - odds) / 1000) : odds;
}
