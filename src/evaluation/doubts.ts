import type { Task } from "../basics/task.ts";
import { genreNamed } from "../labels/genres.ts";
import { DEFAULT_SEED } from "../learners/random.ts";
import { countWanted } from "../learners/splits.ts";
import { methodNamed } from "../models/evidence.ts";
import type { Project } from "../project/project.ts";
import { crossValidate } from "../ranking/cross-validation.ts";
import { describeUnits, type Unit, type UnitDescription } from "../units/units.ts";
import { counting, type TrialOptions, trialsOf } from "./trials.ts";

export interface Doubt extends UnitDescription {
  unit: Unit;
  label: "yes" | "no";
  /** From a model that saw neither this label nor those of the item's other editions. */
  score: number;
  /** For a yes, the share of the noes that score higher; for a no, the share of the yeses that score lower. */
  doubt: number;
}

const DEFAULT_TOP = 20;

/** The labels that the model doubts most, for a second look. */
export async function doubts(
  project: Project,
  genreName: string,
  options: TrialOptions & { top?: number } = {},
  task: Task = {},
): Promise<Doubt[]> {
  const genre = genreNamed(project, genreName);
  const learner = await methodNamed(genre).open(project, genre, task);
  const doubted: Omit<Doubt, keyof UnitDescription>[] = [];
  const trials = await trialsOf(project, genre, options, task);
  const counted = counting("Testing the labels", trials.length, task);
  for (const { examples, pool } of trials) {
    const outcomes = (
      await counted(crossValidate(learner, examples, { pool, seed: options.seed ?? DEFAULT_SEED }))
    ).flat();
    const allWanted = countWanted(outcomes);
    let wantedBelow = 0;
    let unwantedAbove = outcomes.length - allWanted;
    for (const { unit, wanted, score } of outcomes.sort((one, other) => one.score - other.score)) {
      const doubt = wanted ? unwantedAbove / (outcomes.length - allWanted) : wantedBelow / allWanted;
      if (doubt > 0) doubted.push({ unit, label: wanted ? "yes" : "no", score, doubt });
      if (wanted) wantedBelow++;
      else unwantedAbove--;
    }
  }
  const most = doubted.sort((one, other) => other.doubt - one.doubt).slice(0, options.top ?? DEFAULT_TOP);
  return describeUnits(
    project,
    genre,
    most.map(({ unit }) => unit),
  ).map((description, at) => ({ ...description, ...most[at] }));
}
