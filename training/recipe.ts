import type { PageAnalysis } from "../src/image/layout/analysis.ts";
import { fitNetwork } from "../src/image/verse/fit.ts";
import { lessonsOf, type PageLessons, type VerseExample } from "../src/image/verse/lessons.ts";
import { DEFAULT_SEED, draw, seededRandom } from "../src/learners/random.ts";

type Source = PageAnalysis["source"];

/** Typeset columns that stay in the lessons beside the real scans, so that rare kinds of verse are not forgotten. */
const REHEARSED = 2000;
const NETWORKS: Record<Source, number> = { image: 4, ocr: 2 };

function lessonsFrom(examples: VerseExample[], source: Source): PageLessons[] {
  return examples.filter(({ analysis }) => analysis.source === source).map(lessonsOf);
}

/** Trains networks on typeset columns alone, and gives a function that finishes copies of them on some real scans. */
export function pretrain(typeset: VerseExample[], source: Source): (real: VerseExample[]) => Float32Array[] {
  const pages = lessonsFrom(typeset, source);
  const random = seededRandom(DEFAULT_SEED);
  const starts = Array.from({ length: NETWORKS[source] }, () =>
    fitNetwork([{ pages: () => pages, passages: 16 }], { steps: 6000, rate: 0.004, decay: 0.25, random }),
  );
  return (real) => {
    if (real.length === 0) return starts;
    const random = seededRandom(DEFAULT_SEED);
    const scanned = lessonsFrom(real, source);
    return starts.map((start) => {
      const standIns = draw(pages, random, REHEARSED);
      const syllabi = [
        { pages: () => standIns, passages: 12 },
        { pages: () => scanned, passages: 4 },
      ];
      return fitNetwork(syllabi, { steps: 500, rate: 0.0007, decay: 1, random, start });
    });
  };
}
