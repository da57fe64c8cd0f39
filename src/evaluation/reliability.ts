import { groupBy } from "../basics/collections.ts";
import type { Task } from "../basics/task.ts";
import { genreNamed } from "../labels/genres.ts";
import { mean, wilsonInterval } from "../learners/metrics.ts";
import { probabilityOf } from "../learners/platt.ts";
import { DEFAULT_SEED } from "../learners/random.ts";
import { countWanted } from "../learners/splits.ts";
import { methodNamed } from "../models/evidence.ts";
import type { Project } from "../project/project.ts";
import { curveFor, isFair, unseenScores, whyUncalibrated } from "../ranking/calibration.ts";
import { TooFewToTest, type TrialOptions, trialsOf } from "./trials.ts";

// Narrow at the bottom, where a rare genre puts nearly everything.
export const BAND_TOPS = [0.01, 0.05, 0.2, 0.5, 0.8, 1];

export interface ReliabilityBand {
  stratum: string;
  /** The mean probability given to the band's items. */
  predicted: number;
  /** The share of them that are wanted, with its 95% interval. */
  observed: number;
  low: number;
  high: number;
  tested: number;
  wanted: number;
}

/** Checks the probabilities of `rank` on the random sample. Neither the model nor the curve saw the item it is tried on. */
export async function reliability(
  project: Project,
  genreName: string,
  options: TrialOptions & { model?: string } = {},
  task: Task = {},
): Promise<ReliabilityBand[]> {
  const genre = genreNamed(project, genreName);
  const learner = await methodNamed(genre, options.model).open(project, genre, task);
  const trials = await trialsOf(project, genre, options, task);
  const bands: ReliabilityBand[] = [];
  for (const trial of trials) {
    const { stratum, examples } = trial;
    const lack = whyUncalibrated(examples);
    if (lack && trials.length === 1) throw new TooFewToTest(lack);
    if (lack) task.onNotice?.(`${stratum}: ${lack}`);
    const folds = await unseenScores(project, genre, learner, trial, options.seed ?? DEFAULT_SEED);
    const checked = folds.flatMap((fold) => {
      const fitted = curveFor(folds.filter((other) => other !== fold).flat());
      return fold.filter(isFair).map(({ wanted, score }) => ({ wanted, probability: probabilityOf(fitted, score) }));
    });
    checked.sort((a, b) => a.probability - b.probability);
    for (const band of groupBy(checked, ({ probability }) => BAND_TOPS.find((top) => probability <= top)).values()) {
      const tested = band.length;
      const wanted = countWanted(band);
      const predicted = mean(band.map(({ probability }) => probability));
      const observed = wanted / tested;
      bands.push({ stratum, predicted, observed, ...wilsonInterval(observed, tested), tested, wanted });
    }
  }
  if (bands.length === 0) throw new TooFewToTest("No stratum has a random sample to check on. Leave out --by.");
  return bands;
}
