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

const LIMITS: ScoringLimits = { whole: 4000, rounds: [400, 300, 300] };
const UNREADABLE = -MOST_ODDS - 1;
const NO_REGIONS = 2;

/** The sketches of `pages`, in their order. A page that could not be read has zeros. */
function readSketches({ cache }: ShapeStore, pages: readonly number[]): Sketches {
  const width = cache.value<number>("SELECT length(sketch) FROM sketches LIMIT 1") ?? 0;
  const values = new Int8Array(pages.length * width);
  const bytes = Buffer.from(values.buffer);
  for (let start = 0; start < pages.length; start += 10_000) {
    const hex = cache.value<string>(
      `SELECT group_concat(hex(coalesce(sketch, zeroblob(?))), '')
       FROM json_each(?) AS wanted LEFT JOIN sketches ON page = wanted.value`,
      width,
      JSON.stringify(pages.slice(start, start + 10_000)),
    );
    bytes.write(hex ?? "", start * width, "hex");
  }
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

  const sketches = readSketches(store, pages);
  const unread = new Set(store.cache.gather<number>("page", "unread"));
  const tried = new Set<number>();
  let scores: Float64Array | undefined;
  for (const size of limits.rounds) {
    const isOpen = (at: number): boolean => !tried.has(at);
    const next = scores ? highest(scores, size, isOpen) : draw([...pages.keys()], seededRandom(1), size);
    for (const at of next) tried.add(at);
    await read(next.map((at) => pages[at]));
    const known = [...tried].filter((at) => exact.has(pages[at]));
    scores = fitRidge(
      sketches,
      known,
      known.map((at) => exact.get(pages[at]) as number),
    );
  }
  task.onNotice?.(
    `The model read ${counted(exact.size, "page")}, the likeliest among them; the other scores are estimates. To read all, use: gleaner poems --model FILE`,
  );
  return (scores as Float64Array).map(
    (estimate, at) => exact.get(pages[at]) ?? (unread.has(pages[at]) ? UNREADABLE : estimate),
  );
}
