import type { Genre } from "../../labels/genres.ts";
import { averagePrecision, confusion, f1, type Outcome } from "../../learners/metrics.ts";
import { holdOut } from "../../learners/splits.ts";
import type { Project } from "../../project/project.ts";
import type { Task } from "../../task.ts";
import { crossValidate, FOLDS, scarcest } from "../cross-validation.ts";
import { withGroups } from "../groups.ts";
import type { Example } from "../method.ts";
import { remembered } from "../remembered.ts";
import { paperMethods } from "./methods.ts";

export const PAPER_CONTENDERS = paperMethods.filter(({ name }) => name !== "random");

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
  examples: readonly Example[],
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
  return remembered(project, genre, ["best model", stratum], [grouped, seed], async () => {
    const { training } = holdOut(grouped, seed);
    const contenders = PAPER_CONTENDERS.map(async (method) => {
      const learner = await method.open(project, genre, task);
      return { name: method.name, validated: (await crossValidate(learner, training, { pool: [], seed })).flat() };
    });
    return winner(await Promise.all(contenders)).name;
  });
}
