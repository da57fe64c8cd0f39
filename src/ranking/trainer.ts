import { GleanerError, UsageError } from "../basics/errors.ts";
import type { Task } from "../basics/task.ts";
import { counted } from "../basics/wording.ts";
import { memo } from "../cache/memo.ts";
import { WHOLE } from "../catalogue/columns.ts";
import type { Genre } from "../labels/genres.ts";
import { DEFAULT_SEED } from "../learners/random.ts";
import { evidenceOf, methodNamed } from "../models/evidence.ts";
import type { Learner, Method, Model } from "../models/method.ts";
import { TooFewLabels } from "../models/method.ts";
import { isModelFile, type ModelFile, readModelFile } from "../models/model-file.ts";
import type { Project } from "../project/project.ts";
import type { Unit } from "../units/unit-kinds.ts";
import type { StartingText } from "./starting-text.ts";
import { countExamples, splitByStratum, type TrainingSet } from "./training-set.ts";

export interface TrainerOptions {
  /** A model's name, or the file of a saved one. */
  model?: string;
  /** `paper` gives each stratum whichever of the paper's models does best in cross-validation. */
  recipe?: "paper";
  /** Gives each century, decade, language or value of a column its own model. */
  by?: string;
  seed?: number;
}

export interface Trained {
  method: string;
  learner: Learner;
  model: Model;
  /** What it learned from; nothing, for a saved model or one that learned from a text too. */
  from?: TrainingSet;
  start?: StartingText;
}

export interface StratumModel extends Trained {
  stratum: string;
  /** The stratum has too few labels, so this is the model of the whole collection. */
  borrowed: boolean;
}

/** With fewer wanted examples, a stratum's own model is worse than the one that all strata share. */
const FEWEST_WANTED_IN_STRATUM = 5;

/** A model that trains in less time than this is trained again sooner than it is stored and read back. */
const WORTH_CACHING_MS = 250;

/** Trains a genre's models, as often as its labels change, on features that it opens once. */
export class Trainer {
  readonly by: string | undefined;
  readonly seed: number;
  readonly #learners = new Map<Method, Promise<Learner>>();
  readonly #project: Project;
  readonly #genre: Genre;
  readonly #options: TrainerOptions;
  readonly #task: Task;
  readonly #saved: ModelFile | undefined;

  private constructor(project: Project, genre: Genre, options: TrainerOptions, task: Task, saved?: ModelFile) {
    this.#project = project;
    this.#genre = genre;
    this.#options = options;
    this.#task = task;
    this.#saved = saved;
    this.by = options.by ?? saved?.by;
    this.seed = options.seed ?? DEFAULT_SEED;
  }

  /** Makes the features first, which may show that some items can no longer be read. List the units after it. */
  static async open(project: Project, genre: Genre, options: TrainerOptions = {}, task: Task = {}): Promise<Trainer> {
    const { model, recipe } = options;
    checkRecipe(genre, recipe, model);
    const saved = model && isModelFile(model) ? await readModelFile(model) : undefined;
    if (saved && saved.genre.judgedBy !== genre.judgedBy) {
      throw new GleanerError(`${model} judges by ${saved.genre.judgedBy}. Use it for a genre that does so too.`);
    }
    const trainer = new Trainer(project, genre, options, task, saved);
    if (!recipe) await trainer.#learner(methodNamed(genre, saved ? saved.models[0].method : model));
    return trainer;
  }

  /** One model for each stratum of `set`. The caller is to score the part of its pool that is `within`. */
  async train(set: TrainingSet, within?: ReadonlySet<Unit>): Promise<(StratumModel & { toScore: Unit[] })[]> {
    let whole: Trained | undefined;
    const models: (StratumModel & { toScore: Unit[] })[] = [];
    for (const [stratum, own] of splitByStratum(this.#project, this.#genre, set, this.by)) {
      this.#task.signal?.throwIfAborted();
      const borrowed = this.by !== undefined && !this.#standsAlone(stratum, own);
      if (borrowed) whole ??= await this.trainWhole(set);
      const toScore = within ? own.pool.filter((unit) => within.has(unit)) : own.pool;
      models.push({
        ...(borrowed ? (whole as Trained) : await this.#trainOne(stratum, own, toScore)),
        stratum,
        borrowed,
        toScore,
      });
    }
    return models;
  }

  trainWhole(set: TrainingSet): Promise<Trained> {
    return this.#trainOne(WHOLE, set);
  }

  #standsAlone(stratum: string, { examples }: TrainingSet): boolean {
    if (this.#saved) return this.#saved.models.some((saved) => saved.stratum === stratum);
    const { wanted, unwanted } = countExamples(examples);
    const needs = this.#options.recipe
      ? { wanted: 0, unwanted: FEWEST_WANTED_IN_STRATUM }
      : methodNamed(this.#genre, this.#options.model).needs;
    return wanted >= Math.max(needs.wanted, FEWEST_WANTED_IN_STRATUM) && unwanted >= needs.unwanted;
  }

  async #trainOne(stratum: string, set: TrainingSet, toScore?: Unit[]): Promise<Trained> {
    const saved = this.#saved?.models.find((candidate) => candidate.stratum === stratum);
    const method = methodNamed(this.#genre, saved?.method ?? (await this.#modelFor(stratum, set)));
    const learner = await this.#learner(method);
    if (saved) return { method: method.name, learner, model: await learner.restore(saved.model) };
    if (set.start && method.learnsFromText) {
      const { examples, pool, start } = set;
      const model = await learner.train(examples, { pool, seed: this.seed, toScore, description: start.text });
      return { method: `${method.name} from a ${start.kind}`, learner, model, start };
    }
    refuseTooFew(this.#genre, method, set);
    const slot = [this.#genre.key, "model", method.name, this.by, stratum, this.seed];
    const cached = set.state === undefined ? undefined : memo(this.#project, slot, [set.state, learner.features]);
    const start = performance.now();
    const model = await (cached?.kept
      ? learner.restore(cached.kept)
      : learner.train(set.examples, { pool: set.pool, seed: this.seed, toScore }));
    if (!cached?.kept && performance.now() - start > WORTH_CACHING_MS) cached?.keep(model.save());
    return { method: method.name, learner, model, from: set };
  }

  async #modelFor(stratum: string, set: TrainingSet): Promise<string | undefined> {
    if (!this.#options.recipe) return this.#options.model;
    const { bestPaperModel } = await import("./best-paper-model.ts");
    return bestPaperModel(this.#project, this.#genre, stratum, set, this.seed, this.#task);
  }

  #learner(method: Method): Promise<Learner> {
    const learner = this.#learners.get(method) ?? method.open(this.#project, this.#genre, this.#task);
    this.#learners.set(method, learner);
    return learner;
  }
}

export function checkRecipe(genre: Genre, recipe: string | undefined, model: string | undefined): void {
  if (!recipe) return;
  if (model) throw new UsageError("A recipe chooses its own models. Give --model or --recipe, not both.");
  if (!evidenceOf(genre).hasRecipe) throw new UsageError("The paper's recipe is for text. Leave out --recipe.");
}

function refuseTooFew(genre: Genre, { name, needs, learnsFromText }: Method, { examples }: TrainingSet): void {
  const { wanted, unwanted } = countExamples(examples);
  if (wanted >= needs.wanted && unwanted >= needs.unwanted) return;
  const [lack, verdict] = wanted < needs.wanted ? [needs.wanted - wanted, "yes"] : [needs.unwanted - unwanted, "no"];
  const other = learnsFromText ? `\nOr start from words: gleaner rank ${genre.name} --passage TEXT` : "";
  throw new TooFewLabels(
    `The ${name} model needs ${counted(lack, "more item")} with ${evidenceOf(genre).noun} ` +
      `labelled ${verdict}. Add labels with: gleaner label ${genre.name} ID ${verdict}${other}`,
  );
}
