// Which windows of a labelled page each view learns from.

import { inSlices } from "../../basics/collections.ts";
import { isShortLine } from "./encoded-text.ts";
import type { PlacedPage, ViewName, Window } from "./views.ts";
import { BODY_LINES, EDGE_LINES, VIEWS } from "./views.ts";

/** A marked passage's lines on one page, and whether it begins and ends there. */
export interface MarkedWindow extends Window {
  opens: boolean;
  closes: boolean;
  isWordsOnly?: boolean;
}

/** What the labels say of one page. */
export interface PageLesson {
  page: PlacedPage;
  book: number;
  wanted: MarkedWindow[];
  unwanted: Window[];
}

const MOST_WINDOWS = { wanted: 12, unwanted: 6 };

/** The windows of a view in a stretch, `step` lines apart. Passages open and close where the text has a break. */
export function windowsOn(name: ViewName, { page, first, end }: Window, step: number): Window[] {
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

export function wantedWindows(name: ViewName, marked: MarkedWindow): Window[] {
  const { page, first, end, opens, closes } = marked;
  if (marked.isWordsOnly && name !== "words") return [];
  if (name === "opening") return opens ? [{ page, first, end: Math.min(end, first + EDGE_LINES) }] : [];
  if (name === "closing") return closes ? [{ page, first: Math.max(first, end - EDGE_LINES), end }] : [];
  if (name === "place") return page.pages > 0 ? [marked] : [];
  return spreadOut(windowsOn(name, marked, VIEWS[name].lines), MOST_WINDOWS.wanted);
}

export function unwantedWindows(name: ViewName, { page, wanted, unwanted }: PageLesson): Window[] {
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
