import type { DetectorName } from "../../image/detectors.ts";
import type { Method } from "../method.ts";

function imageMethod(name: DetectorName, needs: Method["needs"]): Method {
  return {
    name,
    judgedBy: "image",
    needs,
    open: async (project, genre, task) => (await import("./learner.ts")).openLearner(project, genre, name, task),
  };
}

export const imageMethods: Method[] = [
  // A genre with the verse preset starts from the built-in model. For any other, training asks for examples.
  imageMethod("default", { wanted: 0, unwanted: 0 }),
  imageMethod("aida", { wanted: 1, unwanted: 1 }),
];
