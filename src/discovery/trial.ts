import type { Genre } from "../labels/genres.ts";
import type { Outcome } from "../learners/metrics.ts";
import { type Grouped, holdOut } from "../learners/splits.ts";
import type { Project } from "../project/project.ts";
import { crossValidate, testOn } from "./cross-validation.ts";
import type { Learner, Unit } from "./method.ts";
import { remembered } from "./remembered.ts";
import type { LabelledExample } from "./training-set.ts";

/** One stratum's labels, ready to be split. */
export interface Trial {
  stratum: string;
  examples: (LabelledExample & Grouped)[];
  pool: Unit[];
}

export type Tested = LabelledExample & Grouped & Outcome;

/** The scores of five folds of three quarters of the labels, or of the other quarter. They are worked out once. */
export function testedScores(
  project: Project,
  genre: Genre,
  { stratum, examples, pool }: Trial,
  { model, learner }: { model: string; learner: Learner },
  { part, seed }: { part: "cross-validation" | "held-out"; seed: number },
): Promise<Tested[]> {
  return remembered(project, genre, [part, model, stratum], [examples, pool, learner.features, seed], async () => {
    const split = holdOut(examples, seed);
    if (part === "held-out") return testOn(learner, split, { pool, seed });
    return (await crossValidate(learner, split.training, { pool, seed })).flat();
  });
}
