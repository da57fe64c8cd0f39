import type { ImageModel } from "../../image/detector.ts";
import { logOdds, MOST_ODDS } from "../../image/odds.ts";
import { draw, seededRandom } from "../../learners/random.ts";
import type { Task } from "../../task.ts";
import { counted } from "../../wording.ts";
import { fitRidge, type Sketches } from "./ridge.ts";
import type { ShapeStore } from "./shape-store.ts";

export interface ScoringLimits {
  /** Up to this many pages, the model reads every one. */
  whole: number;
  /** Beyond that it reads so many in each round: first a random sample, then the likeliest. */
  rounds: number[];
}

const LIMITS: ScoringLimits = { whole: 4000, rounds: [160, 120, 120] };
const UNREADABLE = -MOST_ODDS - 1;
const NO_REGIONS = 2;

const PAGES_PER_READ = 20_000;
const loaded = new WeakMap<ShapeStore, Sketches & { state: string }>();

/** Every sketch, in the row of its page's key. They stay in memory for the next verdict. */
function allSketches(store: ShapeStore): Sketches {
  const { cache } = store;
  const rows = 1 + (cache.value<number>("SELECT max(page) FROM sketches") ?? 0);
  const state = `${rows} ${cache.value("SELECT revision FROM caught_up")}`;
  const known = loaded.get(store);
  if (known?.state === state) return known;
  const width = cache.value<number>("SELECT length(sketch) FROM sketches LIMIT 1") ?? 0;
  const values = new Int8Array(rows * width);
  for (let start = 0; start < rows; start += PAGES_PER_READ) {
    // One long value crosses from SQLite several times faster than a row for each page.
    const { pages, hex } = cache.get(
      "SELECT json_group_array(page) AS pages, group_concat(hex(sketch), '') AS hex FROM sketches WHERE page BETWEEN ? AND ?",
      start,
      start + PAGES_PER_READ - 1,
    ) as { pages: string; hex: string | null };
    const bytes = Buffer.from(hex ?? "", "hex");
    (JSON.parse(pages) as number[]).forEach((page, at) => {
      values.set(bytes.subarray(at * width, (at + 1) * width), page * width);
    });
  }
  loaded.set(store, { width, values, state });
  return { width, values };
}

function highest(scores: Float64Array, count: number, isOpen: (at: number) => boolean): number[] {
  const least = scores.map((score, at) => (isOpen(at) ? score : -Infinity)).sort()[Math.max(0, scores.length - count)];
  const chosen: number[] = [];
  for (let at = 0; at < scores.length && chosen.length < count; at++)
    if (scores[at] >= least && isOpen(at)) chosen.push(at);
  return chosen;
}

/**
 * The log-odds of each page. Reading every line of half a million pages would take minutes after each verdict, so in
 * a large pool the model reads only some, and a linear fit to their sketches estimates what it would say of the rest.
 */
export async function scorePages(
  store: ShapeStore,
  model: ImageModel,
  pages: readonly number[],
  task: Task,
  limits: ScoringLimits = LIMITS,
): Promise<Float64Array> {
  const exact = new Map<number, number>();
  const read = async (some: readonly number[]): Promise<void> => {
    for await (const { page, score } of store.detect(model, some, NO_REGIONS, task)) exact.set(page, logOdds(score));
  };
  if (pages.length <= limits.whole) {
    await read(pages);
    return Float64Array.from(pages, (page) => exact.get(page) ?? UNREADABLE);
  }

  const sketches = allSketches(store);
  const unread = new Set(store.cache.gather<number>("page", "unread"));
  const tried = new Set(unread.size > 0 ? [...pages.keys()].filter((at) => unread.has(pages[at])) : []);
  let scores: Float64Array | undefined;
  for (const size of limits.rounds) {
    const isOpen = (at: number): boolean => !tried.has(at);
    const next = scores ? highest(scores, size, isOpen) : draw([...pages.keys()], seededRandom(1), size);
    for (const at of next) tried.add(at);
    await read(next.map((at) => pages[at]));
    const estimate = fitRidge(sketches, exact);
    scores = new Float64Array(pages.length);
    for (let at = 0; at < pages.length; at++) scores[at] = estimate(pages[at]);
    for (const at of tried) scores[at] = exact.get(pages[at]) ?? UNREADABLE;
  }
  task.onNotice?.(
    `The model read ${counted(exact.size, "page")}, the likeliest among them; the other scores are estimates. To read all, use: gleaner poems --model FILE`,
  );
  return scores as Float64Array;
}
