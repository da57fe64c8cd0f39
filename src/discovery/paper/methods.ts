import type { Method } from "../method.ts";
import type { TrainedModel } from "./models.ts";
import { randomMethod } from "./random-method.ts";

const trained = (name: TrainedModel): Method => ({
  name,
  judgedBy: "text",
  needs: { wanted: 1, unwanted: 1 },
  open: async (project, genre, task) => (await import("./learner.ts")).paperLearner(name, project, genre, task),
});

/** The models of Rörden et al. 2019, in the order of their table. */
export const paperMethods: Method[] = [
  randomMethod("text"),
  trained("bayes"),
  trained("svm"),
  trained("logistic"),
  trained("mlp"),
];
