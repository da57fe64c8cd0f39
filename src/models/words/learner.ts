import type { Task } from "../../basics/task.ts";
import { learnFromFewExamples } from "../../learners/few-examples.ts";
import { firstByHash } from "../../learners/id-order.ts";
import type { Project } from "../../project/project.ts";
import type { Example, Learner, Model, TrainingOptions } from "../method.ts";
import { textModel } from "./model.ts";
import { ProfiledBooks } from "./profiled-books.ts";
import { ensureProfiles } from "./profiles.ts";
import { readSavedModel } from "./saved-model.ts";

/** The most unlabelled books that training looks at, however large the collection. */
const POOL_SAMPLE = 1280;

export async function openWordLearner(project: Project, task: Task): Promise<Learner> {
  const profiles = await ensureProfiles(project, task);
  const { file, rates, changes } = profiles;
  const books = new ProfiledBooks(project, file, rates, task, true);
  return {
    features: `word rates ${rates.name}${changes > 0 ? `+${changes}` : ""}`,
    train: async (examples, options) => train(books, examples, options),
    async restore(saved) {
      const weighting = readSavedModel(saved);
      const own = weighting.rates;
      return textModel(own.name === rates.name ? books : new ProfiledBooks(project, file, own, task, false), weighting);
    },
  };
}

function train(books: ProfiledBooks, examples: readonly Example[], { pool, seed }: TrainingOptions): Model {
  const verdicts = new Map(examples.map(({ unit, wanted }) => [unit, wanted]));
  const hash = (unit: number): number => books.idHash(unit);
  const units = [
    ...firstByHash([...verdicts.keys()], hash, verdicts.size, seed),
    ...firstByHash(pool, hash, POOL_SAMPLE, seed),
  ];
  const { weights, bias } = learnFromFewExamples(
    books.asRows(units),
    units.map((unit) => verdicts.get(unit)),
  );
  const wanted = units.filter((unit) => verdicts.get(unit));
  return textModel(books, { weights, bias }, wanted);
}
