import { VERSION } from "../basics/installation.ts";
import type { Task } from "../basics/task.ts";
import { WHOLE } from "../catalogue/columns.ts";
import { genreNamed } from "../labels/genres.ts";
import { MODEL_FORMAT, type ModelFile } from "../models/model-file.ts";
import type { Project } from "../project/project.ts";
import { checkDestination, saveText } from "../project/save.ts";
import { Trainer, type TrainerOptions } from "./trainer.ts";
import { trainingSet } from "./training-set.ts";

/** Trains on a genre's labels and writes the result to one file, with which any project can rank. */
export async function saveModel(
  project: Project,
  genreName: string,
  path: string,
  options: TrainerOptions = {},
  task: Task = {},
): Promise<void> {
  const genre = genreNamed(project, genreName);
  checkDestination(path, "file");
  const trainer = await Trainer.open(project, genre, options, task);
  const set = trainingSet(project, genre);
  const whole = { ...(await trainer.trainWhole(set)), stratum: WHOLE };
  const strata =
    trainer.by === undefined ? [] : (await trainer.train(set, new Set())).filter(({ borrowed }) => !borrowed);
  const file: ModelFile = {
    gleanerModel: MODEL_FORMAT,
    savedBy: VERSION,
    genre: { name: genre.name, judgedBy: genre.judgedBy, definition: genre.definition },
    by: trainer.by,
    models: [whole, ...strata].map(({ stratum, method, model }) => ({ stratum, method, model: model.save() })),
  };
  await saveText(path, JSON.stringify(file));
}
