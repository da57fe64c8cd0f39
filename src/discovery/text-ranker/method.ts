import { learnFromFewExamples } from "../../learners/few-examples.ts";
import { firstByLot } from "../lots.ts";
import type { Example, Method, Model, TrainingOptions } from "../method.ts";
import { textModel } from "./model.ts";
import { ProfiledBooks } from "./profiled-books.ts";
import { ensureProfiles } from "./profiles.ts";
import { readSavedModel } from "./saved-model.ts";

/** The most unlabelled books that training looks at, however large the collection. */
const POOL_SAMPLE = 1280;

export const textRanker: Method = {
  name: "default",
  judgedBy: "text",
  needs: { wanted: 1, unwanted: 0 },
  async open(project, _genre, task) {
    const profiles = await ensureProfiles(project, task);
    const { file, rates, changes } = profiles;
    const books = new ProfiledBooks(project, file, rates, task, true);
    return {
      features: `word rates ${rates.name}${changes > 0 ? `+${changes}` : ""}`,
      train: async (examples, options) => train(books, examples, options),
      async restore(saved) {
        const weighting = readSavedModel(saved);
        const own = weighting.rates;
        return textModel(
          own.name === rates.name ? books : new ProfiledBooks(project, file, own, task, false),
          weighting,
        );
      },
    };
  },
};

function train(books: ProfiledBooks, examples: readonly Example[], { pool, seed }: TrainingOptions): Model {
  const verdicts = new Map(examples.map(({ unit, wanted }) => [unit, wanted]));
  const lot = (unit: number): number => books.lotOf(unit);
  const units = [
    ...firstByLot([...verdicts.keys()], lot, verdicts.size, seed),
    ...firstByLot(pool, lot, POOL_SAMPLE, seed),
  ];
  const { weights, bias } = learnFromFewExamples(
    books.asRows(units),
    units.map((unit) => verdicts.get(unit)),
  );
  const wanted = units.filter((unit) => verdicts.get(unit));
  return textModel(books, { weights, bias }, wanted);
}
