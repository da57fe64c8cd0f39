import { effectiveSize } from "../../src/evaluation/figures.ts";
import { area, sharedArea } from "../../src/image/boxes.ts";
import {
  type Confusion,
  confusion,
  f1,
  type Interval,
  intervals,
  precision,
  recall,
  wilsonInterval,
} from "../../src/learners/metrics.ts";
import type { Scan } from "../../training/newspapers.ts";
import { ALTERATIONS } from "./alterations.ts";
import type { Finding } from "./run-poems.ts";

const shown = (value: number, { low, high }: Interval): string =>
  `${value.toFixed(2)} (${low.toFixed(2)}–${high.toFixed(2)})`;
const isFound = (found: Finding[], { id }: Scan): boolean => found.some((finding) => finding.id === id);

function verdicts(found: Finding[], scans: Scan[]): Confusion {
  return confusion(scans.map((scan) => ({ wanted: scan.wanted, score: isFound(found, scan) ? 1 : -1 })));
}

/** A box is found if one finding shares at least half of what the two cover together. */
function boxes(found: Finding[], pages: Scan[]): Confusion {
  const unmatched = new Set(found);
  const wanted = pages.flatMap(({ id, boxes }) => boxes.map((box) => ({ id, ...box })));
  for (const box of wanted) {
    const match = [...unmatched].find(
      (other) => other.id === box.id && 3 * sharedArea(box, other) >= area(box) + area(other),
    );
    if (match) unmatched.delete(match);
  }
  const hits = found.length - unmatched.size;
  return { hits, falseHits: unmatched.size, misses: wanted.length - hits, rejections: 0 };
}

/** The share of some poems, given by their pages, that is evidence of its own. */
function independenceOf(pages: string[]): number {
  return effectiveSize(pages.map((group) => ({ group, wanted: true }))) / pages.length;
}

function row(counts: Confusion, independence: number = 1): object {
  const ranges = intervals(counts, independence);
  const { hits, falseHits, misses } = counts;
  const figures = {
    precision: shown(precision(counts), ranges.precision),
    recall: shown(recall(counts), ranges.recall),
  };
  return { hits, falseHits, misses, ...figures, f1: shown(f1(counts), ranges.f1) };
}

export function printFigures(runs: Record<string, Finding[]>, pages: Scan[], snippets: Scan[]): void {
  const ofSnippets = independenceOf(snippets.filter(({ wanted }) => wanted).map(({ page }) => page));
  const ofBoxes = independenceOf(pages.flatMap(({ id, boxes }) => boxes.map(() => id)));
  console.table({
    snippets: row(verdicts(runs.snippets, snippets), ofSnippets),
    "snippets, aida": row(verdicts(runs.aida, snippets), ofSnippets),
    "snippets, typeset only": row(verdicts(runs["snippets, typeset only"], snippets), ofSnippets),
    pages: row(verdicts(runs.pages, pages)),
    "pages, recall first": row(verdicts(runs["recall first"], pages)),
    "pages, typeset only": row(verdicts(runs["pages, typeset only"], pages)),
    boxes: row(boxes(runs.pages, pages), ofBoxes),
    "boxes, typeset only": row(boxes(runs["pages, typeset only"], pages), ofBoxes),
  });
  for (const name of Object.keys(ALTERATIONS)) {
    const same = pages.filter((page) => isFound(runs[name], page) === isFound(runs.pages, page)).length;
    const share = same / pages.length;
    console.log(
      `Same verdict when ${name}: ${same} of ${pages.length}, ${shown(share, wilsonInterval(share, pages.length))}`,
    );
  }
}
