import { inSlices } from "../../basics/collections.ts";
import { GleanerError } from "../../basics/errors.ts";
import type { Task } from "../../basics/task.ts";
import { job, runInOrder } from "../../jobs/job.ts";
import type { Genre } from "../../labels/genres.ts";
import type { Project } from "../../project/project.ts";
import { describeUnits } from "../../units/units.ts";
import type { Learner, Model } from "../method.ts";
import { FEATURES_VERSION, PaperFeatures } from "./features.ts";
import type { Parameters, TrainedModel } from "./models.ts";
import type { Scoring } from "./paper-score.job.ts";
import { readParameters, writeParameters } from "./saved-parameters.ts";
import { sharedProducts } from "./shared-products.ts";

const fitModel = job<typeof import("./paper-fit.job.ts")>("paper-fit");
const scoreBooks = job<typeof import("./paper-score.job.ts")>("paper-score");
const BOOKS_AT_ONCE = 128;

export function paperLearner(name: TrainedModel, project: Project, genre: Genre, task: Task): Learner {
  const features = PaperFeatures.of(project);

  const modelOf = (parameters: Parameters): Model => ({
    async score(units) {
      await features.make(units, task);
      function* batches(): Generator<Scoring> {
        for (const some of inSlices(units, BOOKS_AT_ONCE)) {
          const books = some.map((unit) => features.stored(unit));
          yield { model: name, parameters, books };
        }
      }
      const scores = new Float64Array(units.length);
      let done = 0;
      for await (const batch of runInOrder(project.runner, scoreBooks, batches(), task.signal)) {
        scores.set(batch, done);
        done += batch.length;
        if (units.length > BOOKS_AT_ONCE) task.onProgress?.({ step: "Scoring books", done, total: units.length });
      }
      return scores;
    },
    save: () => writeParameters(parameters),
  });

  return {
    features: `word pairs ${FEATURES_VERSION} ${features.fingerprint}`,
    async train(examples, { seed, toScore }) {
      const units = examples.map(({ unit }) => unit);
      await features.make(units, task);
      const readable = describeUnits(project, genre, units)
        .flatMap(({ id }, at) => {
          const row = features.counts(units[at]);
          return row ? [{ id, row, wanted: examples[at].wanted }] : [];
        })
        .sort((one, other) => (one.id < other.id ? -1 : 1));
      const rows = readable.map(({ row }) => row);
      const wanted = readable.map((book) => book.wanted);
      if (new Set(wanted).size < 2) {
        throw new GleanerError(`The model ${name} needs a readable book of each kind, wanted and not. Label more.`);
      }
      const products = name === "svm" || name === "logistic" ? await sharedProducts(project.runner, rows) : undefined;
      const fitting = project.runner.run(fitModel, { model: name, counts: rows, wanted, seed, products });
      // A fit takes one core, so the others can read meanwhile.
      const [parameters] = await Promise.all([fitting, toScore && features.make(toScore, task)]);
      return modelOf(parameters);
    },
    restore: async (saved) => modelOf(readParameters(name, saved)),
  };
}
