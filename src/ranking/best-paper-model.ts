import type { Task } from "../basics/task.ts";
import type { Genre } from "../labels/genres.ts";
import { averagePrecision, confusion, f1, type Outcome } from "../learners/metrics.ts";
import { PAPER_METHODS } from "../models/evidence.ts";
import type { Project } from "../project/project.ts";
import { FOLDS, scarcest, testedScores, withGroups } from "./cross-validation.ts";
import type { TrainingSet } from "./training-set.ts";

// The paper's own choice where it had fewest labels.
const UNCONTESTED = "logistic";

/** The highest F1 in cross-validation wins; average precision settles a tie, and then the order given. */
export function winner<T extends { validated: readonly Outcome[] }>(contenders: readonly T[]): T {
  const merit = ({ validated }: T): number[] => [f1(confusion(validated)), averagePrecision(validated)];
  return contenders.toSorted((one, other) => merit(other)[0] - merit(one)[0] || merit(other)[1] - merit(one)[1])[0];
}

/** The name of the model that `evaluate --recipe paper` marks as chosen. The held-out quarter has no say. */
export async function bestPaperModel(
  project: Project,
  genre: Genre,
  stratum: string,
  { examples, pool }: TrainingSet,
  seed: number,
  task: Task,
): Promise<string> {
  const grouped = await withGroups(project, genre, examples, task);
  if (scarcest(grouped) < FOLDS) {
    task.onNotice?.(
      `Choosing a model takes ${FOLDS} wanted and ${FOLDS} unwanted works. With fewer, "${stratum}" uses ${UNCONTESTED}.`,
    );
    return UNCONTESTED;
  }
  const trial = { stratum, examples: grouped, pool };
  const contenders = PAPER_METHODS.map(async ({ name, open }) => {
    const tested = { model: name, learner: await open(project, genre, task) };
    return { name, validated: await testedScores(project, genre, trial, tested, { part: "cross-validation", seed }) };
  });
  return winner(await Promise.all(contenders)).name;
}
