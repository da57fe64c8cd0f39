import { DEFAULT_SEED, draw, type Random, seededRandom } from "../../learners/random.ts";
import { fitNetwork } from "./fit.ts";
import { lessonsOf, type VerseExample } from "./lessons.ts";
import { modelOf, networksOf, type VerseModel } from "./model.ts";

export interface TrainingOptions {
  /** A model to adjust, such as the built-in one. */
  startFrom?: VerseModel;
  seed?: number;
}

/** Beyond so many lines in wanted pages, and as many in the rest, a random sample keeps training quick. */
const MOST_LINES = 150_000;
const AFRESH = { steps: 400, rate: 0.004, decay: 0.1 };
const ADJUSTING = { steps: 160, rate: 0.0005, decay: 20, damping: 4 };

/** Learns verse, or any other genre that has a shape, from labelled pages and snippets. */
export function trainVerseModel(examples: VerseExample[], options: TrainingOptions = {}): VerseModel {
  const random = seededRandom(options.seed ?? DEFAULT_SEED);
  const networks: Parameters<typeof modelOf>[0] = {};
  for (const source of new Set(examples.map(({ analysis }) => analysis.source))) {
    const own = examples.filter(({ analysis }) => analysis.source === source);
    const pages = [true, false].flatMap((verdict) =>
      sampled(
        own.filter(({ wanted }) => wanted === verdict),
        random,
      ).map(lessonsOf),
    );
    const known = networksOf(options.startFrom, source);
    const schedules = known.length > 0 ? known.map((start) => ({ ...ADJUSTING, start })) : [AFRESH];
    networks[source] = schedules.map((schedule) => fitNetwork([{ pages, passages: 12 }], { ...schedule, random }));
  }
  return modelOf(networks, options.startFrom);
}

function sampled(examples: VerseExample[], random: Random): VerseExample[] {
  let lines = 0;
  return draw(examples, random).filter(({ analysis }) => {
    const hasRoom = lines < MOST_LINES;
    for (const { y } of analysis.columns) lines += y.length;
    return hasRoom;
  });
}
