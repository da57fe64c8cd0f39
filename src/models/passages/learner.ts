import { oncePerKey } from "../../basics/collections.ts";
import type { Task } from "../../basics/task.ts";
import { ensureTextPages } from "../../import/text-pages/ensure-text-pages.ts";
import type { Genre } from "../../labels/genres.ts";
import { draw, seededRandom } from "../../learners/random.ts";
import type { Project } from "../../project/project.ts";
import { rankableUnits } from "../../units/units.ts";
import type { Learner, Model } from "../method.ts";
import { bestLines, passageAt } from "./best-passage.ts";
import { EncodedPages } from "./encoded-pages.ts";
import { ENCODED_TEXTS, ensureEncodedTexts } from "./encoded-store.ts";
import { pageLessons } from "./lessons.ts";
import type { PassageWeights } from "./page-scorer.ts";
import { readPassageWeights, savePassageWeights } from "./saved-model.ts";
import { BACKGROUND_PAGES, Background, trainPassageWeights } from "./train.ts";

export async function openPassageLearner(project: Project, genre: Genre, task: Task): Promise<Learner> {
  await ensureTextPages(project, task);
  const pages = new EncodedPages(project, await ensureEncodedTexts(project, task), task);
  const backgroundFor = oncePerKey((seed: number) => {
    const random = seededRandom(seed);
    const drawn = draw(rankableUnits(project, genre), random, BACKGROUND_PAGES);
    return new Background(
      pages.read(drawn, (page) => page).filter((page) => page !== undefined),
      random,
    );
  });
  const modelOf = (weights: PassageWeights): Model => ({
    score: (units) => pages.score(units, weights),
    passages: async (units) => pages.read(units, (page) => passageAt(page, bestLines(weights, page))),
    explain: async (units, count) => (await import("./explain.ts")).explainPages(project, pages, weights, units, count),
    save: () => savePassageWeights(weights),
  });
  return {
    features: `lines ${ENCODED_TEXTS.version}`,
    train: async (examples, { pool, seed }) =>
      modelOf(trainPassageWeights(pageLessons(project, genre, pages, examples, pool), backgroundFor(seed))),
    restore: async (saved) => modelOf(readPassageWeights(saved)),
  };
}
