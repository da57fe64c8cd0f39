import { groupBy } from "../basics/collections.ts";
import type { Task } from "../basics/task.ts";
import { type Genre, genreNamed } from "../labels/genres.ts";
import { standings } from "../labels/verdicts.ts";
import { DEFAULT_SEED } from "../learners/random.ts";
import { DEFAULT_METHOD, evidenceOf, methodNamed, PAPER_METHODS } from "../models/evidence.ts";
import type { Learner, Method } from "../models/method.ts";
import type { Project } from "../project/project.ts";
import { winner } from "../ranking/best-paper-model.ts";
import { type Tested, testedScores } from "../ranking/cross-validation.ts";
import { findSourceWarning, tellOfSources } from "../ranking/source-warning.ts";
import { checkRecipe } from "../ranking/trainer.ts";
import { trainingSet } from "../ranking/training-set.ts";
import { chanceWeights } from "./chance-sample.ts";
import { type Figures, figuresOf } from "./figures.ts";
import { type LabelSource, SUPPORTS, sourceOf } from "./origins.ts";
import { counting, type TrialOptions, trialsOf } from "./trials.ts";

export interface EvaluateOptions extends TrialOptions {
  /** `paper` gives the travelogue paper's table: its five models, and no rows by origin. */
  recipe?: "paper";
  /** By default, all that suit the genre. */
  models?: readonly string[];
}

export interface EvaluationRow extends Figures {
  stratum: string;
  model: string;
  /**
   * `cross-validation` pools five folds of three quarters of the labels, and `held-out` is the other quarter.
   * `by-origin` divides the scores of both by how their items came up.
   */
  split: "cross-validation" | "held-out" | "by-origin";
  origin: LabelSource;
  /** `rank --recipe paper` uses this model for the stratum. */
  chosen: boolean;
  /** What the row can be cited for. */
  supports: string;
}

const PARTS = ["cross-validation", "held-out"] as const;

function methodsFor(genre: Genre, { recipe, models = [] }: EvaluateOptions): Method[] {
  checkRecipe(genre, recipe, models[0]);
  const { published } = evidenceOf(genre);
  const names = models.length > 0 ? models : [...published, ...(recipe ? [] : [DEFAULT_METHOD])];
  return [...new Set(names)].map((name) => methodNamed(genre, name));
}

/** A function that divides outcomes by how their items came up. The random ones are those of the chance rate, as weighted there. */
function originDivider(project: Project, genre: Genre): (outcomes: Tested[]) => [LabelSource, Tested[]][] {
  const settled = standings(project, genre);
  const weights = chanceWeights(project, genre, settled);
  return (outcomes) => {
    const byOrigin = groupBy(
      outcomes,
      ({ unit, origin }): LabelSource => sourceOf({ origin, sample: settled.get(unit)?.first.sample ?? null }),
    );
    const fair = outcomes.filter(({ unit }) => weights.has(unit));
    byOrigin.set(
      "random",
      fair.map((outcome) => ({ ...outcome, weight: weights.get(outcome.unit) })),
    );
    const origins = (Object.keys(SUPPORTS) as LabelSource[]).filter((origin) => byOrigin.get(origin)?.length);
    return origins.map((origin) => [origin, byOrigin.get(origin) as Tested[]]);
  };
}

/** Figures for each stratum and model, all from scores given to items whose labels the model had not seen. */
export async function evaluate(
  project: Project,
  genreName: string,
  options: EvaluateOptions = {},
  task: Task = {},
): Promise<EvaluationRow[]> {
  const genre = genreNamed(project, genreName);
  const seed = options.seed ?? DEFAULT_SEED;
  const methods = methodsFor(genre, options);
  const learners: { model: string; learner: Learner }[] = [];
  for (const method of methods) learners.push({ model: method.name, learner: await method.open(project, genre, task) });
  const trials = await trialsOf(project, genre, options, task);
  const anyLearner = (learners.find(({ learner }) => learner.areMisread) ?? learners[0]).learner;
  tellOfSources(project, genre, findSourceWarning(project, genre, anyLearner, trainingSet(project, genre)), task);
  const byOrigin = originDivider(project, genre);
  const counted = counting("Testing models", trials.length * methods.length, task);
  const rows: EvaluationRow[] = [];
  for (const trial of trials) {
    const { stratum } = trial;
    const tests = learners.map(async (tested) => {
      const parts = PARTS.map((part) => testedScores(project, genre, trial, tested, { part, seed }));
      const [validated, heldOut] = await counted(Promise.all(parts));
      return { model: tested.model, validated, heldOut };
    });
    const results = await Promise.all(tests);
    const contenders = PAPER_METHODS.flatMap(({ name }) => results.filter(({ model }) => model === name));
    const chosen = contenders.length === PAPER_METHODS.length ? winner(contenders).model : undefined;
    for (const { model, validated, heldOut } of results) {
      const add = (split: EvaluationRow["split"], origin: LabelSource, outcomes: Tested[]): void => {
        const figures = figuresOf(outcomes);
        rows.push({ stratum, model, split, origin, ...figures, chosen: model === chosen, supports: SUPPORTS[origin] });
      };
      add("cross-validation", "all", validated);
      add("held-out", "all", heldOut);
      if (options.recipe) continue;
      for (const [origin, outcomes] of byOrigin([...validated, ...heldOut])) add("by-origin", origin, outcomes);
    }
  }
  return rows;
}
