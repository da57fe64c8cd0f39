import type { PageAnalysis } from "../src/image/layout/analysis.ts";
import { fitNetwork } from "../src/image/verse/fit.ts";
import { lessonsOf, type PageLessons, type VerseExample } from "../src/image/verse/lessons.ts";
import { DEFAULT_SEED, draw, seededRandom } from "../src/learners/random.ts";

type Source = PageAnalysis["source"];

/** Typeset columns that stay in the lessons beside the real scans, so that rare kinds of verse are not forgotten. */
const REHEARSED = 1500;

function lessonsFrom(examples: VerseExample[], source: Source): PageLessons[] {
  return examples.filter(({ analysis }) => analysis.source === source).map(lessonsOf);
}

/** Trains a network on typeset columns alone, and gives a function that finishes a copy of it on some real scans. */
export function pretrain(
  typeset: VerseExample[],
  source: Source,
  seed = DEFAULT_SEED,
): (real: VerseExample[]) => Float32Array {
  const pages = lessonsFrom(typeset, source);
  const start = fitNetwork([{ pages, passages: 16 }], {
    steps: 5000,
    rate: 0.004,
    decay: 0.1,
    random: seededRandom(seed),
  });
  return (real) => {
    if (real.length === 0) return start;
    const random = seededRandom(seed);
    const syllabi = [
      { pages: draw(pages, random, REHEARSED), passages: 11 },
      { pages: lessonsFrom(real, source), passages: 5 },
    ];
    return fitNetwork(syllabi, { steps: 600, rate: 0.001, decay: 1, random, start });
  };
}
