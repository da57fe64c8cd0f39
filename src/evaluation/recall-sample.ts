import type { Task } from "../basics/task.ts";
import type { Filter } from "../catalogue/filter.ts";
import type { Genre } from "../labels/genres.ts";
import {
  extendSample,
  filterOf,
  listSamples,
  type Sample,
  sampleFrame,
  storeFrameBand,
  storeSample,
} from "../labels/samples.ts";
import { draw, type Random, seededRandom } from "../learners/random.ts";
import type { Project } from "../project/project.ts";
import { rankPool } from "../ranking/ranking.ts";
import { Trainer } from "../ranking/trainer.ts";
import { trainingSet } from "../ranking/training-set.ts";
import { presentUnits, type Unit, unitsWithin } from "../units/units.ts";
import { fewestMissed } from "./stopping-test.ts";
import { allocate, bandSizes, defaultDraws, drawsToShow } from "./stratified-estimate.ts";

/** A recall sample with everything that it could have drawn, band by band from the top of the ranking. */
export interface RecallSample extends Sample {
  frame: Map<string, Unit[]>;
}

/** The newest recall sample that was drawn under the same filter. With `isJudged`, the newest that is finished. */
export function latestRecallSample(
  project: Project,
  genre: Genre,
  filter: Filter,
  isJudged: (unit: Unit) => boolean = () => true,
): RecallSample | undefined {
  const wanted = JSON.stringify(filterOf(filter));
  const isFinished = ({ drawn }: Sample): boolean => drawn.every(({ unit }) => isJudged(unit));
  const sample = listSamples(project, genre)
    .filter(({ purpose, design }) => purpose === "recall" && JSON.stringify(design.filter) === wanted)
    .map((one) => (isFinished(one) ? one : beforeEnlarging(project, one)))
    .findLast(isFinished);
  if (!sample) return undefined;
  const bands = [...sampleFrame(project, sample.key)].map(
    ([band, units]) => [band, presentUnits(project, genre, units)] as const,
  );
  return { ...sample, frame: new Map(bands.filter(([, units]) => units.length > 0)) };
}

function beforeEnlarging(project: Project, sample: Sample): Sample {
  const { judgedBefore } = sample.design;
  if (!judgedBefore) return sample;
  const first = new Set(
    project.database.gather("unit", "sample_units WHERE sample = ? AND position < ?", sample.key, judgedBefore),
  );
  return { ...sample, drawn: sample.drawn.filter(({ unit }) => first.has(unit)) };
}

/** Ranks what is unread, cuts the ranking into bands and draws from each. */
export async function drawRecallSample(
  project: Project,
  genre: Genre,
  found: number,
  options: Filter & { size?: number; target?: number; seed?: number },
  task: Task,
): Promise<void> {
  const trainer = await Trainer.open(project, genre, { seed: options.seed }, task);
  const within = unitsWithin(project, genre, options);
  const [{ units }] = await rankPool(trainer, trainingSet(project, genre), { within });
  const { size, target } = options;
  const draws = size ?? (target ? drawsToShow(units.length, fewestMissed(found, target) - 1) : defaultDraws(units.length));
  let start = 0;
  const frame = new Map(
    bandSizes(units.length, found, draws).map((size) => {
      start += size;
      return [`ranks ${start - size + 1}-${start}`, units.slice(start - size, start)];
    }),
  );
  const populations = Object.fromEntries([...frame].map(([band, members]) => [band, members.length]));
  project.database.transaction(() => {
    const drawn = drawFrom(frame, [], found, draws, seededRandom(trainer.seed + listSamples(project, genre).length));
    const design = { filter: filterOf(options), populations };
    const { key } = storeSample(project, genre, { purpose: "recall", seed: trainer.seed, design, drawn });
    for (const [band, members] of frame) storeFrameBand(project, key, band, members);
  });
}

/** Draws from the whole frame, read since or not: leaving out what the ranking turned up would bias the sample. */
export function enlargeRecallSample(
  project: Project,
  sample: RecallSample,
  found: number,
  more: number,
  isFinished: boolean,
): void {
  const { frame, drawn, seed, key } = sample;
  const added = drawFrom(frame, drawn, found, drawn.length + more, seededRandom(seed + drawn.length));
  project.database.transaction(() => {
    const sql = `UPDATE all_samples SET design = json_set(design, '$.judgedBefore',
      (SELECT count(*) FROM sample_units WHERE sample = ?1)) WHERE key = ?1`;
    if (isFinished) project.database.run(sql, key);
    extendSample(project, key, added);
  });
}

/** Shuffled, so that the order tells the reader nothing of the scores. */
function drawFrom(
  frame: Map<string, Unit[]>,
  earlier: Sample["drawn"],
  found: number,
  total: number,
  random: Random,
): Sample["drawn"] {
  const taken = new Set(earlier.map(({ unit }) => unit));
  const bands = [...frame].map(([stratum, units]) => ({
    stratum,
    size: units.length,
    left: units.filter((unit) => !taken.has(unit)),
  }));
  const has = bands.map(({ size, left }) => size - left.length);
  const counts = allocate(
    bands.map(({ size }) => size),
    found,
    total,
    has,
  );
  const drawn = bands.flatMap(({ stratum, left }, band) =>
    draw(left, random, counts[band] - has[band]).map((unit) => ({ unit, stratum })),
  );
  return draw(drawn, random);
}
