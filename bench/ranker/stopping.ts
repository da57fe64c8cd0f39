// Reviews each tuning genre with the default ranker, asks after every verdict whether "90% found" can be claimed, and
// counts how often that is true. The ranker is retrained whenever the verdicts have grown by a quarter.
// Usage: npx tsx bench/ranker/stopping.ts DATA [--reviews N] [--only PATTERN] [--work FOLDER]
import { parseArgs } from "node:util";
import { groupBy } from "../../src/basics/collections.ts";
import { fewestMissed, type Run, supports } from "../../src/evaluation/stopping-test.ts";
import { drawsToShow } from "../../src/evaluation/stratified-estimate.ts";
import { median } from "../../src/learners/metrics.ts";
import { type Book, drawExamples, forEachStudy, review, type Study } from "./corpora.ts";
import { genresMatching } from "./tuning-genres.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    reviews: { type: "string", default: "7" },
    only: { type: "string", default: "" },
    work: { type: "string" },
  },
});
const TARGET = 0.9;
const SAMPLE_TRIED_EVERY = 10;

/** Reading is in shares of the collection. */
interface Outcome {
  group: string;
  recall: number;
  /** Until the target was in truth reached, and until the advice said so. */
  needed: number;
  advised: number;
  /** The least that reading and then a sample could have cost: drawn at the best moment, and without a hit. */
  sampled: number;
}

async function outcomeOf({ genre, learner, books }: Study, examples: Book[]): Promise<Outcome> {
  const judged = books.filter(({ isJudged }) => isJudged);
  const total = judged.filter(({ wanted }) => wanted).length;
  const verdicts: boolean[] = [];
  const run: Run = {
    verdicts,
    found: examples.filter(({ wanted }) => wanted).length,
    unread: judged.length - examples.length,
  };
  let needed = Number.NaN;
  let sampled = 1;
  const read = (): number => 1 - run.unread / judged.length;
  for await (const { wanted } of review(learner, books, examples, (known) => Math.max(10, Math.floor(known / 4)))) {
    verdicts.push(wanted);
    run.found += Number(wanted);
    run.unread--;
    const isReached = run.found >= TARGET * total;
    if (isReached) needed ||= read();
    if (isReached && verdicts.length % SAMPLE_TRIED_EVERY === 0) {
      sampled = Math.min(
        sampled,
        read() + drawsToShow(run.unread, fewestMissed(run.found, TARGET) - 1) / judged.length,
      );
    }
    if (supports(run, TARGET)) break;
  }
  return { group: genre.group, recall: run.found / total, needed: needed || read(), advised: read(), sampled };
}

const outcomes: Outcome[] = [];
await forEachStudy(positionals[0], genresMatching(values.only), values, async (study) => {
  for (let seed = 0; seed < Number(values.reviews); seed++)
    outcomes.push(await outcomeOf(study, drawExamples(study.books, 2, seed)));
});
console.log("group,reviews,right,least_recall,needed,advised,sample_at_best");
for (const [group, own] of [...groupBy(outcomes, ({ group }) => group), ["all", outcomes] as const]) {
  const recalls = own.map(({ recall }) => recall);
  const costs = (["needed", "advised", "sampled"] as const).map((cost) =>
    median(own.map((one) => one[cost])).toFixed(2),
  );
  console.log(
    [
      group,
      own.length,
      recalls.filter((recall) => recall >= TARGET).length,
      Math.min(...recalls).toFixed(3),
      ...costs,
    ].join(),
  );
}
