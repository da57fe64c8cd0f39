import { GleanerError } from "../../errors.ts";
import type { Genre } from "../../labels/genres.ts";
import { averagePrecision, confusion, f1, type Outcome } from "../../learners/metrics.ts";
import { type Grouped, holdOut } from "../../learners/splits.ts";
import type { Project } from "../../project/project.ts";
import type { Task } from "../../task.ts";
import { crossValidate, FOLDS, scarcest } from "../cross-validation.ts";
import { withGroups } from "../groups.ts";
import type { Example, Method } from "../method.ts";
import { paperMethods } from "./methods.ts";

export const PAPER_CONTENDERS = paperMethods.filter(({ name }) => name !== "random");

/** The highest F1 in cross-validation wins; average precision settles a tie, and then the order given. */
export function winner<T extends { validated: readonly Outcome[] }>(contenders: readonly T[]): T {
  const merit = ({ validated }: T): number[] => [f1(confusion(validated)), averagePrecision(validated)];
  return contenders.toSorted((one, other) => merit(other)[0] - merit(one)[0] || merit(other)[1] - merit(one)[1])[0];
}

/** The model that `evaluate --recipe paper` marks as chosen. The held-out quarter has no say. */
export async function bestPaperMethod(
  project: Project,
  genre: Genre,
  examples: readonly Example[],
  seed: number,
  task: Task,
): Promise<Method> {
  const grouped: (Example & Grouped)[] = await withGroups(project, genre, examples, task);
  if (scarcest(grouped) < FOLDS) {
    throw new GleanerError(
      `Choosing among the paper's models takes ${FOLDS} wanted and ${FOLDS} unwanted works. Label more, or name one with --model.`,
    );
  }
  const { training } = holdOut(grouped, seed);
  const contenders = PAPER_CONTENDERS.map(async (method) => {
    const learner = await method.open(project, genre, task);
    return { method, validated: (await crossValidate(learner, training, { pool: [], seed })).flat() };
  });
  return winner(await Promise.all(contenders)).method;
}
