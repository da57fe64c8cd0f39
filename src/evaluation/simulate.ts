import { GleanerError } from "../basics/errors.ts";
import type { Task } from "../basics/task.ts";
import type { Filter } from "../catalogue/filter.ts";
import { storeLabelFile } from "../labels/files/import-labels.ts";
import type { LabelFileOptions } from "../labels/files/label-sheets.ts";
import { openLabelFile } from "../labels/files/resolve-label-rows.ts";
import { addGenre, type Genre, genreNamed } from "../labels/genres.ts";
import { isWanted, type Verdict } from "../labels/label.ts";
import { standings } from "../labels/verdicts.ts";
import { randomId } from "../project/digest.ts";
import type { Project } from "../project/project.ts";
import { inReadingOrder, rankPool } from "../ranking/ranking.ts";
import { Trainer, type TrainerOptions } from "../ranking/trainer.ts";
import { type TrainingSet, trainingSet } from "../ranking/training-set.ts";
import { describeUnits, rankableUnits, type Unit, type UnitDescription } from "../units/units.ts";

export interface SimulateOptions extends TrainerOptions, Filter, LabelFileOptions {
  /** A label file that stands in for the annotator. */
  gold: string;
  /** How many are read between two trainings. */
  batch?: number;
}

export interface SimulatedRead extends UnitDescription {
  label: Verdict;
  round: number;
}

const DEFAULT_BATCH = 10;

/** Replays the review loop from a genre's present labels until every wanted item of `gold` is found. Stores no label. */
export async function simulate(
  project: Project,
  genreName: string,
  options: SimulateOptions,
  task: Task = {},
): Promise<SimulatedRead[]> {
  const genre = genreNamed(project, genreName);
  const trainer = await Trainer.open(project, genre, options, task);
  const gold = await readGold(project, genre, options, task);
  const units = rankableUnits(project, genre);
  let set = trainingSet(project, genre, units);
  const listed = new Set(rankableUnits(project, genre, options));
  const askable = new Set(set.pool.filter((unit) => gold.has(unit) && listed.has(unit)));
  const total = [...askable].filter((unit) => isWanted(gold.get(unit))).length;
  if (total === 0)
    throw new GleanerError(`${options.gold} names no wanted item that is still unlabelled. Give one that does.`);

  const reads: { unit: Unit; round: number }[] = [];
  for (let [round, found] = [1, 0]; found < total; round++) {
    const batch: Unit[] = [];
    for (const unit of inReadingOrder(await rankPool(trainer, set, { within: askable, isSimulated: true }))) {
      if (isWanted(gold.get(unit))) found++;
      if (batch.push(unit) === (options.batch ?? DEFAULT_BATCH) || found === total) break;
    }
    if (batch.length === 0) break;
    reads.push(...batch.map((unit) => ({ unit, round })));
    set = afterReading(set, units, new Map(batch.map((unit) => [unit, gold.get(unit) as Verdict])));
    task.onProgress?.({ step: "Simulating the review", done: found, total });
  }
  const described = describeUnits(
    project,
    genre,
    reads.map(({ unit }) => unit),
  );
  return reads.map(({ unit, round }, at) => ({ ...described[at], label: gold.get(unit) as Verdict, round }));
}

async function readGold(
  project: Project,
  genre: Genre,
  { gold: path, ...given }: SimulateOptions,
  task: Task,
): Promise<Map<Unit, Verdict>> {
  const options = { ...given, isAnyGenre: true, mayLack: (): boolean => true };
  const file = await openLabelFile(project, genre, path, options, task);
  // The verdicts are settled in a genre of their own, which is never stored.
  const settled = project.database.dryRun(() => {
    const apart = addGenre(project, randomId("g"), { judgedBy: genre.judgedBy });
    storeLabelFile(project, apart, { ...file, study: undefined }, options, task);
    return standings(project, apart);
  });
  return new Map([...settled].map(([unit, { verdict }]) => [unit, verdict === "conflict" ? "unsure" : verdict]));
}

/** The set that the project would give if these verdicts were stored. */
function afterReading(set: TrainingSet, units: readonly Unit[], verdicts: Map<Unit, Verdict>): TrainingSet {
  const examples = new Map(set.examples.map((example) => [example.unit, example]));
  for (const [unit, verdict] of verdicts) {
    if (verdict !== "unsure") examples.set(unit, { unit, wanted: isWanted(verdict), origin: "model" });
  }
  return {
    examples: units.flatMap((unit) => examples.get(unit) ?? []),
    pool: set.pool.filter((unit) => !verdicts.has(unit)),
  };
}
