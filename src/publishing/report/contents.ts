import { GleanerError, UsageError } from "../../basics/errors.ts";
import type { Task } from "../../basics/task.ts";
import { type AgreementRow, agreement } from "../../evaluation/agreement.ts";
import { type CurvePoint, curve } from "../../evaluation/curve.ts";
import { type DiscoveryRow, discoveryTable } from "../../evaluation/discovery-table.ts";
import { type EvaluationRow, evaluate } from "../../evaluation/evaluate.ts";
import { type DecadeFinds, findsPerDecade } from "../../evaluation/finds.ts";
import { type Recall, recallSoFar } from "../../evaluation/recall.ts";
import type { RegionRate } from "../../evaluation/region-rates.ts";
import { type ReliabilityBand, reliability } from "../../evaluation/reliability.ts";
import { type GenreStatus, genreStatus } from "../../labels/genre-status.ts";
import { type Genre, genreNamed } from "../../labels/genres.ts";
import { listSamples, type Sample } from "../../labels/samples.ts";
import { DEFAULT_SEED } from "../../learners/random.ts";
import { DEFAULT_METHOD, methodNamed } from "../../models/evidence.ts";
import type { Project } from "../../project/project.ts";
import { listRounds, type Round } from "../../ranking/rounds.ts";
import { Trainer } from "../../ranking/trainer.ts";
import { trainingSet } from "../../ranking/training-set.ts";
import { UNIT_PUBLISHING } from "../unit-finds.ts";

export interface TestOptions {
  /** The models to test; the first also draws the learning curve. By default as in `evaluate` and `curve`. */
  models?: readonly string[];
  by?: string;
  seed?: number;
}

/** Rows, with what was left out of them or why there are none. */
interface Noted<Row> {
  rows: Row[];
  notes: string[];
}

export interface ReportContents {
  genre: Genre;
  seed: number;
  by: string | undefined;
  counts: GenreStatus;
  decades: DecadeFinds[];
  totals: Record<"collection" | "judged" | "found", number>;
  discovery: DiscoveryRow[];
  recall: Recall;
  agreement: AgreementRow[];
  rounds: Round[];
  samples: Sample[];
  evaluation: Noted<EvaluationRow>;
  curve: Noted<CurvePoint>;
  reliability: Noted<ReliabilityBand>;
  telling: Noted<{ word: string; weight: number }>;
  rates: Noted<RegionRate>;
}

const TELLING_WORDS = 25;

/** A part that the labels cannot support yet does not stop the report; the report says why it is missing. */
async function noted<Row>(task: Task, ...attempts: ((task: Task) => Promise<Row[]>)[]): Promise<Noted<Row>> {
  const notes = new Set<string>();
  for (const attempt of attempts) {
    try {
      return { rows: await attempt({ ...task, onNotice: (note) => notes.add(note) }), notes: [...notes] };
    } catch (error) {
      if (!(error instanceof GleanerError) || error instanceof UsageError) throw error;
      notes.add(error.message);
    }
  }
  return { rows: [], notes: [...notes] };
}

async function tellingWords(
  project: Project,
  genre: Genre,
  seed: number,
  task: Task,
): Promise<ReportContents["telling"]["rows"]> {
  if (!methodNamed(genre).hasTellingWords) return [];
  const trainer = await Trainer.open(project, genre, { seed }, task);
  const { model } = await trainer.trainWhole(trainingSet(project, genre));
  return (await model.telling?.(TELLING_WORDS)) ?? [];
}

export async function reportContents(
  project: Project,
  genreName: string,
  options: TestOptions,
  task: Task,
): Promise<ReportContents> {
  const genre = genreNamed(project, genreName);
  const { name } = genre;
  const { by, models, seed = DEFAULT_SEED } = options;
  // The paper's models need the source files. The default does not, so it stands in while they are out of reach.
  const choices = [models, [DEFAULT_METHOD]];
  const decades = findsPerDecade(project, name);
  const total = (of: keyof ReportContents["totals"]): number => decades.reduce((sum, decade) => sum + decade[of], 0);
  return {
    ...{ genre, seed, by, counts: genreStatus(project, genre), decades },
    totals: { collection: total("collection"), judged: total("judged"), found: total("found") },
    ...{ discovery: discoveryTable(project, name, { by }), agreement: agreement(project, name) },
    ...{ recall: recallSoFar(project, name), rounds: listRounds(project, genre), samples: listSamples(project, genre) },
    evaluation: await noted(
      task,
      ...choices.map((models) => (own: Task) => evaluate(project, name, { by, seed, models }, own)),
    ),
    curve: await noted(
      task,
      ...choices.map((models) => (own: Task) => curve(project, name, { by, seed, model: models?.[0] }, own)),
    ),
    reliability: await noted(task, (own) => reliability(project, name, { seed }, own)),
    telling: await noted(task, (own) => tellingWords(project, genre, seed, own)),
    rates: await noted(
      task,
      ...[true, false].map(
        (unreviewed) => (own: Task) => UNIT_PUBLISHING[genre.countedBy].rates(project, genre, unreviewed, own),
      ),
    ),
  };
}
