import { logOdds } from "../../learners/log-odds.ts";
import { median, sum } from "../../learners/metrics.ts";
import type { Background } from "./background.ts";
import { FIRST_SHAPE_COLUMN, joinEncodedPages, LINE_COLUMNS } from "./encoded-text.ts";
import type { FittedView, RowGroup } from "./fit-view.ts";
import { fitView } from "./fit-view.ts";
import type { LineWeights, PageWeights, PassageWeights } from "./page-scorer.ts";
import { damped, pageScorer } from "./page-scorer.ts";
import type { ViewName, Window } from "./views.ts";
import { LANES, LEAST_SIZE, placeScores, VIEWS, windowRow } from "./views.ts";
import type { PageLesson } from "./windows.ts";
import { unwantedWindows, wantedWindows } from "./windows.ts";

/** What each view counts for beside the others, times its separation. */
const SHARES = { words: 1, shapes: 0.5, opening: 0.4, closing: 0.3, place: 0.7 };
const MEASURED_PAGES = 1000;
/** A line too many costs the reader less than a line too few. */
const GENEROSITY = 0.5;

/** `guess` gives further passages, which a first model takes for the genre. They teach words only. */
export async function trainPassageWeights(
  lessons: readonly PageLesson[],
  background: Background,
  guess: (first: PassageWeights) => Promise<{ book: number; window: Window }[]>,
): Promise<PassageWeights> {
  const { scales } = background;
  const groupOf = (name: ViewName, book: number, windows: Window[]): RowGroup[] =>
    windows.length > 0 ? [{ book, rows: windows.map((window) => windowRow(name, scales, window)) }] : [];
  const fit = (name: ViewName, guessed: RowGroup[] = []): FittedView =>
    fitView(
      [
        ...lessons.flatMap(({ book, wanted }) =>
          wanted.flatMap((marked) => groupOf(name, book, wantedWindows(name, marked))),
        ),
        ...guessed,
      ],
      lessons.flatMap((lesson) => groupOf(name, lesson.book, unwantedWindows(name, lesson))),
      background.rows(name),
      VIEWS[name].cost,
    );
  const [words, ...others] = LANES.map((name) => fit(name));
  const place = fit("place");
  const lines = lineOdds(fit("line"), scales, lessons);
  const first = { ...pageWeights([words, ...others], place, background), ...lines };
  const guessed = (await guess(first)).flatMap(({ book, window }) =>
    groupOf("words", book, wantedWindows("words", { ...window, opens: false, closes: false })),
  );
  if (guessed.length === 0) return first;
  // The guesses were chosen for scoring high, so only the examples can say how far the view is to be trusted.
  const again = { ...fit("words", guessed), separation: words.separation };
  return { ...pageWeights([again, ...others], place, background), ...lines };
}

function pageWeights(fitted: readonly FittedView[], place: FittedView, background: Background): PageWeights {
  const { scales } = background;
  const lanes = new Float32Array(4 * LINE_COLUMNS);
  for (const [lane, name] of LANES.entries()) {
    const scaled = scaledWeights(name, fitted[lane], scales);
    for (let column = 0; column < LINE_COLUMNS; column++) lanes[4 * column + lane] = scaled[column];
  }
  for (let column = 0; column < FIRST_SHAPE_COLUMN; column++) lanes[4 * column + 1] = scales[column] ** 2;
  const [fromStart, fromEnd] = placeScores(place.weights);
  const shares = LANES.map((name, lane) => SHARES[name] * fitted[lane].separation);
  const placeShare = SHARES.place * place.separation;
  const weights: PageWeights = {
    lanes,
    biases: fitted.map(({ bias }) => bias),
    shares,
    place: { fromStart, fromEnd, bias: place.bias, share: placeShare },
    cut: 0,
    spread: 1,
  };
  const gain =
    sum(fitted.map(({ separation }, lane) => shares[lane] * damped(separation))) +
    placeShare * damped(place.separation);
  return { ...weights, ...levelOf(weights, gain, background) };
}

/** The weight of each occurrence of a column. */
function scaledWeights(name: ViewName, { weights }: FittedView, scales: Float32Array): Float32Array {
  const { words, shapes } = VIEWS[name];
  return weights.map((weight, column) => weight * scales[column] * (column < FIRST_SHAPE_COLUMN ? words : shapes));
}

/** A line's score as log-odds. Where that says little, a passage fills as much of its page as the examples do. */
function lineOdds(fitted: FittedView, scales: Float32Array, lessons: readonly PageLesson[]): LineWeights {
  const { separation, bias } = fitted;
  const marked = lessons.filter(({ wanted }) => wanted.length > 0);
  const inside = sum(marked.flatMap(({ wanted }) => wanted.map(({ first, end }) => end - first)));
  const share = (inside + 10) / (Math.max(inside, sum(marked.map(({ page }) => page.count))) + 20);
  return {
    lineWeights: scaledWeights("line", fitted, scales).map(
      (weight) => (separation * weight) / Math.sqrt(1 + LEAST_SIZE),
    ),
    lineBias: separation * (bias - separation / 2) + logOdds(share) + GENEROSITY,
  };
}

/** A page counts as a yes once it has the `gain` over the usual page that the examples have, if that is well above it. */
function levelOf(weights: PageWeights, gain: number, { pages }: Background): Pick<PageWeights, "cut" | "spread"> {
  const some = pages.slice(0, MEASURED_PAGES);
  const text = joinEncodedPages(some);
  const scores = [...pageScorer(weights)(text.length, (bytes) => bytes.set(text), some)];
  const usual = median(scores) || 0;
  const spread = 1.5 * median(scores.map((score) => Math.abs(score - usual))) || 1;
  return { cut: usual + Math.max(gain, 3 * spread), spread };
}
