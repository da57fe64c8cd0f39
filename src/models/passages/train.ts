import { inSlices } from "../../basics/collections.ts";
import { logOdds } from "../../learners/log-odds.ts";
import { median, sum } from "../../learners/metrics.ts";
import type { Random } from "../../learners/random.ts";
import { draw } from "../../learners/random.ts";
import type { PackedRow } from "../../learners/sparse-rows.ts";
import { FIRST_SHAPE_COLUMN, isShortLine, joinEncodedPages, LINE_COLUMNS } from "./encoded-text.ts";
import type { FittedView, RowGroup } from "./fit-view.ts";
import { fitView } from "./fit-view.ts";
import type { PassageWeights } from "./page-scorer.ts";
import { damped, pageScorer } from "./page-scorer.ts";
import type { PlacedPage, ViewName, Window } from "./views.ts";
import { BODY_LINES, columnScales, EDGE_LINES, LANES, LEAST_SIZE, placeScores, VIEWS, windowRow } from "./views.ts";

/** A marked passage's lines on one page, and whether it begins and ends there. */
export interface MarkedWindow extends Window {
  opens: boolean;
  closes: boolean;
}

/** What the labels say of one page. */
export interface PageLesson {
  page: PlacedPage;
  book: number;
  wanted: MarkedWindow[];
  unwanted: Window[];
}

/** Pages drawn at random from the collection, which stand for all that is not the genre. */
export class Background {
  readonly scales: Float32Array;
  readonly pages: PlacedPage[];
  readonly #rows: Record<string, PackedRow[]> = {};

  constructor(pages: PlacedPage[], random: Random) {
    this.pages = pages.filter(({ count }) => count > 0);
    this.scales = columnScales(this.pages);
    // A small collection gives several windows from each page.
    const times = Math.min(MOST_WINDOWS_PER_PAGE, Math.ceil(BACKGROUND_PAGES / 2 / this.pages.length));
    for (const name of VIEW_NAMES) {
      this.#rows[name] = this.pages.flatMap((page) =>
        draw(windowsOn(name, { page, first: 0, end: page.count }, 1), random, times).map((window) =>
          windowRow(name, this.scales, window),
        ),
      );
    }
  }

  rows(name: ViewName): PackedRow[] {
    return this.#rows[name];
  }
}

export const BACKGROUND_PAGES = 4000;
const MOST_WINDOWS_PER_PAGE = 7;
const VIEW_NAMES = Object.keys(VIEWS) as ViewName[];
/** What each view counts for beside the others, times its separation. */
const SHARES = { words: 1, shapes: 0.5, opening: 0.3, closing: 0.3, place: 0.7 };
const MOST_WINDOWS = { wanted: 12, unwanted: 6 };
const MEASURED_PAGES = 1000;
/** A line too many costs the reader less than a line too few. */
const GENEROSITY = 0.5;

/** The windows of a view in a stretch, `step` lines apart. Passages open and close where the text has a break. */
function windowsOn(name: ViewName, { page, first, end }: Window, step: number): Window[] {
  const lines = Math.min(VIEWS[name].lines, end - first);
  const starts = Array.from({ length: Math.round((end - first - lines) / step) + 1 }, (_, at) =>
    Math.min(first + at * step, end - lines),
  );
  const breakAt = (start: number): number => (name === "opening" ? start - 1 : start + lines - 1);
  const atBreaks = starts.filter((start) => breakAt(start) < 0 || isShortLine(page, breakAt(start)));
  const chosen = (name === "opening" || name === "closing") && atBreaks.length > 0 ? atBreaks : starts;
  return chosen.map((start) => ({ page, first: start, end: start + lines }));
}

function spreadOut<Entry>(entries: readonly Entry[], most: number): Entry[] {
  if (entries.length <= most) return [...entries];
  return Array.from({ length: most }, (_, at) => entries[Math.floor(((at + 0.5) * entries.length) / most)]);
}

function wantedWindows(name: ViewName, marked: MarkedWindow): Window[] {
  const { page, first, end, opens, closes } = marked;
  if (name === "opening") return opens ? [{ page, first, end: Math.min(end, first + EDGE_LINES) }] : [];
  if (name === "closing") return closes ? [{ page, first: Math.max(first, end - EDGE_LINES), end }] : [];
  if (name === "place") return page.pages > 0 ? [marked] : [];
  return spreadOut(windowsOn(name, marked, VIEWS[name].lines), MOST_WINDOWS.wanted);
}

function unwantedWindows(name: ViewName, { page, wanted, unwanted }: PageLesson): Window[] {
  if (name === "place") return wanted.length > 0 ? [] : unwanted.slice(0, 1);
  // The lines beside a passage show where it ends. They are not sure enough to say what it is.
  const edges = [0, ...wanted.flatMap(({ first, end }) => [first, end]), page.count];
  const beside =
    name !== "line" || wanted.length === 0 ? [] : [...inSlices(edges, 2)].map(([first, end]) => ({ page, first, end }));
  const step = VIEWS[name].lines === BODY_LINES ? BODY_LINES : 1;
  const windows = [...unwanted, ...beside]
    .filter(({ first, end }) => end > first)
    .flatMap((window) => windowsOn(name, window, step));
  return spreadOut(windows, MOST_WINDOWS.unwanted);
}

export function trainPassageWeights(lessons: readonly PageLesson[], background: Background): PassageWeights {
  const { scales } = background;
  const fit = (name: ViewName): FittedView => {
    const groupOf = (book: number, windows: Window[]): RowGroup[] =>
      windows.length > 0 ? [{ book, rows: windows.map((window) => windowRow(name, scales, window)) }] : [];
    return fitView(
      lessons.flatMap(({ book, wanted }) => wanted.flatMap((marked) => groupOf(book, wantedWindows(name, marked)))),
      lessons.flatMap((lesson) => groupOf(lesson.book, unwantedWindows(name, lesson))),
      background.rows(name),
      VIEWS[name].cost,
    );
  };
  const fitted = LANES.map(fit);
  const place = fit("place");
  const lanes = new Float32Array(4 * LINE_COLUMNS);
  for (const [lane, name] of LANES.entries()) {
    for (const [column, weight] of scaledWeights(name, fitted[lane], scales).entries())
      lanes[4 * column + lane] = weight;
  }
  for (let column = 0; column < FIRST_SHAPE_COLUMN; column++) lanes[4 * column + 1] = scales[column] ** 2;
  const [fromStart, fromEnd] = placeScores(place.weights);
  const weights: PassageWeights = {
    lanes,
    biases: fitted.map(({ bias }) => bias),
    shares: LANES.map((name, lane) => SHARES[name] * fitted[lane].separation),
    place: { fromStart, fromEnd, bias: place.bias, share: SHARES.place * place.separation },
    cut: 0,
    spread: 1,
    ...lineOdds(fit("line"), scales, lessons),
  };
  const gain = sum(
    [...fitted, place].map(({ separation }, at) => [...weights.shares, weights.place.share][at] * damped(separation)),
  );
  return { ...weights, ...levelOf(weights, gain, background) };
}

/** The weight of each occurrence of a column. */
function scaledWeights(name: ViewName, { weights }: FittedView, scales: Float32Array): Float32Array {
  const { words, shapes } = VIEWS[name];
  return weights.map((weight, column) => weight * scales[column] * (column < FIRST_SHAPE_COLUMN ? words : shapes));
}

/** A line's score as log-odds. Where that says little, a passage fills as much of its page as the examples do. */
function lineOdds(
  fitted: FittedView,
  scales: Float32Array,
  lessons: readonly PageLesson[],
): Pick<PassageWeights, "lineWeights" | "lineBias"> {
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
function levelOf(weights: PassageWeights, gain: number, { pages }: Background): Pick<PassageWeights, "cut" | "spread"> {
  const some = pages.slice(0, MEASURED_PAGES);
  const text = joinEncodedPages(some);
  const scores = [...pageScorer(weights)(text.length, (bytes) => bytes.set(text), some)];
  const usual = median(scores) || 0;
  const spread = 1.5 * median(scores.map((score) => Math.abs(score - usual))) || 1;
  return { cut: usual + Math.max(gain, 3 * spread), spread };
}
