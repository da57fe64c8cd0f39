import type { Task } from "../../basics/task.ts";
import type { Project } from "../../project/project.ts";
import { misreadingIn } from "../../text/profile.ts";
import type { Learner } from "../method.ts";
import { textModel } from "./model.ts";
import { ProfiledBooks } from "./profiled-books.ts";
import { ensureProfiles } from "./profiles.ts";
import { readSavedModel } from "./saved-model.ts";
import { train } from "./train.ts";

export async function openWordLearner(project: Project, task: Task): Promise<Learner> {
  const profiles = await ensureProfiles(project, task);
  const { file, rates, changes } = profiles;
  const books = new ProfiledBooks(project, file, rates, task, true);
  return {
    features: `word rates ${rates.name}${changes > 0 ? `+${changes}` : ""}`,
    train: (examples, options) => train(books, examples, options),
    areMisread(units) {
      const answers = new Array<boolean>(units.length);
      books.readProfiles(units, (profile, at) => {
        answers[at] = misreadingIn(profile) >= 0.5;
      });
      return answers;
    },
    async restore(saved) {
      const weighting = readSavedModel(saved);
      const own = weighting.rates;
      return textModel(own.name === rates.name ? books : new ProfiledBooks(project, file, own, task, false), weighting);
    },
  };
}
