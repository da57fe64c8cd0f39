import { oncePerKey } from "../../basics/collections.ts";
import { DEFAULT_SEED, draw, type Random, seededRandom } from "../../learners/random.ts";
import { fitNetwork } from "./fit.ts";
import { lessonsOf, type PageLessons, type VerseExample } from "./lessons.ts";
import { modelOf, networksOf, type VerseModel } from "./model.ts";

export interface TrainingOptions {
  /** A model to adjust, such as the built-in one. */
  startFrom?: VerseModel;
  seed?: number;
}

/** Each round draws wanted pages of so many `lines`, and as many others, since it has to score them all. */
const AFRESH = { steps: 400, rate: 0.004, decay: 0.1, lines: 36_000 };
const ADJUSTING = { steps: 100, rate: 0.0009, decay: 20, damping: 4, lines: 5000 };

/** Learns verse, or any other genre that has a shape, from labelled pages and snippets. */
export function trainVerseModel(examples: VerseExample[], options: TrainingOptions = {}): VerseModel {
  const random = seededRandom(options.seed ?? DEFAULT_SEED);
  const lessonsFor = oncePerKey(lessonsOf);
  const networks: Parameters<typeof modelOf>[0] = {};
  for (const source of new Set(examples.map(({ analysis }) => analysis.source))) {
    const own = examples.filter(({ analysis }) => analysis.source === source);
    const kinds = [true, false].map((verdict) => own.filter(({ wanted }) => wanted === verdict));
    const known = networksOf(options.startFrom, source);
    const schedules = known.length > 0 ? known.map((start) => ({ ...ADJUSTING, start })) : [AFRESH];
    networks[source] = schedules.map(({ lines, ...schedule }) => {
      const pages = (): PageLessons[] => kinds.flatMap((kind) => sampled(kind, lines, random).map(lessonsFor));
      return fitNetwork([{ pages, passages: 12 }], { ...schedule, random });
    });
  }
  return modelOf(networks, options.startFrom);
}

function sampled(examples: VerseExample[], mostLines: number, random: Random): VerseExample[] {
  let lines = 0;
  return draw(examples, random).filter(({ analysis }) => {
    const hasRoom = lines < mostLines;
    for (const { y } of analysis.columns) lines += y.length;
    return hasRoom;
  });
}
