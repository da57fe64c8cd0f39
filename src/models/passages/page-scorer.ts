import { growTo, loadKernel } from "../../basics/kernel.ts";
import type { PlacedPage } from "./views.ts";
import { BODY_LINES, EDGE_LINES, LEAST_SIZE, PLACES } from "./views.ts";

export type PassageWeights = PageWeights & LineWeights;

/** All that scores pages. It can be sent to a job. */
export interface PageWeights {
  /** Four numbers for each column, as page-sums.as.ts takes them. */
  lanes: Float32Array;
  /** For each of `LANES`, what is added to its sums, and what it then counts for. */
  biases: number[];
  shares: number[];
  /** What a page gets for its distance from the start of its book, and from the end. */
  place: { fromStart: number[]; fromEnd: number[]; bias: number; share: number };
  /** A page's score is its total less `cut`, in units of `spread`. */
  cut: number;
  spread: number;
}

export interface LineWeights {
  /** With `lineBias`, the log-odds that a line of a wanted page is in the passage. One number for each column. */
  lineWeights: Float32Array;
  lineBias: number;
}

interface PageKernel extends Record<"weights" | "free", { value: number }> {
  scorePages(text: number, sums: number, out: number, bodyLines: number, edgeLines: number, leastSize: number): void;
}

/** What a neighbouring page's body adds, and what an opening on the page before or a closing on the next does. */
const NEIGHBOUR_SHARES = { body: 0.1, edge: 0.5 };

/** One view must not outvote all others by a score far beyond any that it was measured on. */
export const damped = (score: number): number => score / Math.sqrt(1 + Math.abs(score) / 6);

let kernel: ReturnType<typeof loadKernel<PageKernel>> | undefined;

/** Gives a function that scores each page of an encoded text, which `fill` puts in place. Only the latest one works. */
export function pageScorer(
  weights: PageWeights,
): (length: number, fill: (bytes: Uint8Array) => void, places?: readonly PlacedPage[]) => Float32Array {
  kernel ??= loadKernel<PageKernel>("page-sums");
  const { memory, scorePages } = kernel;
  const text = kernel.free.value;
  new Float32Array(memory.buffer, kernel.weights.value).set(weights.lanes);
  const { biases, shares, place, cut, spread } = weights;
  return (length, fill, places) => {
    growTo(memory, text + length);
    fill(new Uint8Array(memory.buffer, text, length));
    const [pages] = new Uint32Array(memory.buffer, text, 1);
    const firsts = new Uint32Array(memory.buffer, text + 4, 2 * pages + 2).slice();
    const linesOn = (page: number): number => firsts[2 * page + 2] - firsts[2 * page];
    let mostLines = 0;
    for (let page = 0; page < pages; page++) mostLines = Math.max(mostLines, linesOn(page));
    const out = text + 16 * Math.ceil(length / 16);
    growTo(memory, out + 32 * (pages + mostLines + 1));
    scorePages(text, out + 32 * pages, out, BODY_LINES, EDGE_LINES, LEAST_SIZE);
    const sums = new Float32Array(memory.buffer, out, 8 * pages);
    const scores = new Float32Array(pages + 2);
    for (let page = 0; page < pages; page++) {
      if (linesOn(page) === 0) continue;
      const at = 8 * page;
      const ofLane = (lane: number, total: number): number => shares[lane] * damped(total + biases[lane]);
      const body = ofLane(0, sums[at + 4]) + ofLane(1, sums[at + 5]);
      const opening = ofLane(2, sums[at + 2]);
      const closing = ofLane(3, sums[at + 3]);
      const { number, pages: all } = places?.[page] ?? { number: page + 1, pages };
      const byPlace = place.fromStart[Math.min(number, PLACES)] + place.fromEnd[Math.min(all + 1 - number, PLACES)];
      scores[page] += NEIGHBOUR_SHARES.body * body + NEIGHBOUR_SHARES.edge * closing;
      scores[page + 1] +=
        (body + ofLane(0, sums[at]) + ofLane(1, sums[at + 1])) / 2 +
        opening +
        closing +
        place.share * damped(byPlace + place.bias);
      scores[page + 2] += NEIGHBOUR_SHARES.body * body + NEIGHBOUR_SHARES.edge * opening;
    }
    return scores
      .subarray(1, pages + 1)
      .map((total, page) => (linesOn(page) > 0 ? (total - cut) / spread : BLANK_SCORE));
  };
}

const BLANK_SCORE = -9;
