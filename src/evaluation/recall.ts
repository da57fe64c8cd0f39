import { groupBy, isAmong } from "../basics/collections.ts";
import { GleanerError, UsageError } from "../basics/errors.ts";
import type { Task } from "../basics/task.ts";
import { counted } from "../basics/wording.ts";
import type { Filter } from "../catalogue/filter.ts";
import { type Genre, genreNamed } from "../labels/genres.ts";
import { isWanted } from "../labels/label.ts";
import { isDecided, type Standing, standings } from "../labels/verdicts.ts";
import { sum } from "../learners/metrics.ts";
import type { Project } from "../project/project.ts";
import { describeUnits, rankableUnits, type Unit, type UnitDescription } from "../units/units.ts";
import { drawRecallSample, enlargeRecallSample, latestRecallSample, type RecallSample } from "./recall-sample.ts";
import { checkTarget } from "./stopping-test.ts";
import { type Band, drawsToHalve, type Estimate, estimateUndrawn } from "./stratified-estimate.ts";

export interface RecallFigures {
  /** Wanted items that are still unread, and their share found, each with a 95% interval. */
  left: Estimate;
  recall: Estimate;
  /** How many more random items would halve the interval. */
  moreToHalve: number;
}

export interface Recall {
  /** Among the items that can be ranked; records without text are outside the estimate. */
  found: number;
  unread: number;
  sample?: { name: string; seed: number; drawn: number; hits: number };
  /** What must still be read of the sample, in order. */
  awaiting: UnitDescription[];
  /** Absent while the evidence is too little. While a newer sample is being judged, those of the last finished one. */
  figures?: RecallFigures;
  /** The result in words, or why there is none. */
  summary: string;
}

export interface RecallOptions extends Filter {
  /** The size of a new sample. */
  size?: number;
  /** In place of `size`: the recall, from 0 to 1, that a new sample is to show if it has no hit. */
  target?: number;
  /** Adds so many to the present sample. */
  more?: number;
  /** Draws a new sample although there is one, as is wise after much further reading. */
  fresh?: boolean;
  seed?: number;
}

/** A few verdicts withdrawn since the draw only widen the interval. More unread newcomers need a new sample. */
const MOST_OUTSIDE_FRAME = 5;

interface Evidence {
  found: number;
  unread: Unit[];
  settled: Map<Unit, Standing>;
  sample?: RecallSample;
  isFramed: (unit: Unit) => boolean;
  outsideFrame: number;
}

function gatherEvidence(project: Project, genre: Genre, filter: Filter, { finishedOnly = false } = {}): Evidence {
  const settled = standings(project, genre);
  const units = rankableUnits(project, genre, filter);
  const isJudged = isAmong([...settled.keys()]);
  const isCounted = isAmong(units);
  const unread = units.filter((unit) => !isJudged(unit));
  const found = [...settled].filter(([unit, { verdict }]) => isCounted(unit) && isWanted(verdict)).length;
  const sample = latestRecallSample(project, genre, filter, finishedOnly ? isJudged : undefined);
  const isFramed = isAmong(([] as Unit[]).concat(...(sample?.frame.values() ?? [])));
  const outsideFrame = unread.filter((unit) => !isFramed(unit)).length;
  return {
    found,
    unread,
    settled,
    sample: outsideFrame > MOST_OUTSIDE_FRAME ? undefined : sample,
    isFramed,
    outsideFrame,
  };
}

/** How much of a genre is found and how much is left. It draws the random sample that this needs, if there is none. */
export async function recall(
  project: Project,
  genreName: string,
  options: RecallOptions = {},
  task: Task = {},
): Promise<Recall> {
  const genre = genreNamed(project, genreName);
  const { found, unread, sample, settled } = gatherEvidence(project, genre, options);
  if (options.target !== undefined) checkTarget(options.target);
  if (options.target && options.size) throw new UsageError("A target sets the size. Give --size or --target, not both.");
  if (options.more && (!sample || options.fresh))
    throw new GleanerError("There is no sample to add to. Leave out --more.");
  const isFinished = sample?.drawn.every(({ unit }) => settled.has(unit)) ?? false;
  if (sample && options.more) enlargeRecallSample(project, sample, found, options.more, isFinished);
  else if (found > 0 && unread.length > 0 && (!sample || options.fresh))
    await drawRecallSample(project, genre, found, options, task);
  else if (sample && (options.target || (options.size && options.size !== sample.drawn.length))) {
    task.onNotice?.(
      `There is a sample already, so --${options.target ? "target" : "size"} did nothing. Add to it with --more N, or start again with --fresh.`,
    );
  }
  return recallSoFar(project, genreName, options);
}

/** What the present sample supports. It draws nothing. */
export function recallSoFar(project: Project, genreName: string, filter: Filter = {}): Recall {
  const genre = genreNamed(project, genreName);
  const evidence = gatherEvidence(project, genre, filter);
  const { found, unread, settled, sample } = evidence;
  const drawn = sample?.drawn.map(({ unit }) => unit) ?? [];
  const awaiting = describeUnits(
    project,
    genre,
    drawn.filter((unit) => !settled.has(unit)),
  );
  const known = { found, unread: unread.length, awaiting, sample: describeSample(evidence) };
  const noFigure = (reason: string): Recall => ({ ...known, summary: `Too little evidence for a figure: ${reason}.` });
  if (found === 0) return noFigure("nothing wanted has been found yet");
  if (unread.length > 0 && !sample) return noFigure("no random sample of what is now unread has been drawn");
  if (awaiting.length > 0) {
    const unfinished = `${awaiting.length} of the ${drawn.length} in the random sample await a verdict`;
    const earlier = gatherEvidence(project, genre, filter, { finishedOnly: true });
    if (!earlier.sample) return noFigure(unfinished);
    const figures = figuresFrom(earlier);
    const summary = `${inWords(found, figures)} This figure is from before the latest draw: ${unfinished}.`;
    return { ...known, sample: describeSample(earlier), figures, summary };
  }
  const figures = figuresFrom(evidence);
  return { ...known, figures, summary: inWords(found, figures) };
}

function describeSample({ sample, settled }: Evidence): Recall["sample"] {
  if (!sample) return undefined;
  const hits = sample.drawn.filter(({ unit }) => isWanted(settled.get(unit)?.verdict)).length;
  return { name: sample.name, seed: sample.seed, drawn: sample.drawn.length, hits };
}

function figuresFrom({ found, unread, settled, sample, isFramed, outsideFrame }: Evidence): RecallFigures {
  if (!sample || unread.length === 0) {
    return { left: { estimate: 0, low: 0, high: 0 }, recall: { estimate: 1, low: 1, high: 1 }, moreToHalve: 0 };
  }
  const byBand = groupBy(sample.drawn, ({ stratum }) => stratum);
  const bandsWhere = (isHit: (standing: Standing | undefined) => boolean): Band[] =>
    [...sample.frame].map(([name, units]) => {
      const drawn = byBand.get(name) ?? [];
      return {
        size: units.length,
        drawn: drawn.length,
        hits: drawn.filter(({ unit }) => isHit(settled.get(unit))).length,
      };
    });
  const sure = bandsWhere((standing) => isWanted(standing?.verdict));
  // "Unsure" and conflicts in the sample count against the lower limit of what is left, and for the upper.
  const possible = bandsWhere((standing) => isWanted(standing?.verdict) || !isDecided(standing));
  const wantedInFrame = [...settled].filter(([unit, { verdict }]) => isFramed(unit) && isWanted(verdict)).length;
  const foundSince = wantedInFrame - sum(sure.map(({ hits }) => hits));
  const { estimate, low } = estimateUndrawn(sure);
  // Finding more than the sample foretold does not show that nothing is left.
  const high = Math.max(estimateUndrawn(possible).high - foundSince, estimateUndrawn(bandsWhere(() => false)).high);
  const within = (count: number): number => Math.min(unread.length, Math.max(0, Math.round(count)));
  const left = {
    estimate: within(estimate - foundSince),
    low: within(low - foundSince),
    high: within(high + outsideFrame),
  };
  const share = (count: number): number => found / (found + count);
  return {
    left,
    recall: { estimate: share(left.estimate), low: share(left.high), high: share(left.low) },
    moreToHalve: Math.min(unread.length, drawsToHalve(sure, found)),
  };
}

function inWords(found: number, { left, recall, moreToHalve }: RecallFigures): string {
  if (left.high === 0) return `Found ${found}, and none is left.`;
  const low = Math.floor(100 * recall.low);
  const high = Math.ceil(100 * recall.high);
  return (
    `Found ${found}. An estimated ${left.estimate} are left (95% interval ${left.low} to ${left.high}), so recall is ` +
    `${Math.round(100 * recall.estimate)}% (${low} to ${high}%). ` +
    `Reading ${counted(moreToHalve, "more random item")} would about halve the interval of what is left.`
  );
}

/** The result as one row of a table. */
export function recallRow({ found, unread, sample, figures }: Recall): Record<string, number | null> {
  const spread = (name: "left" | "recall"): Record<string, number | null> => ({
    [name]: figures?.[name].estimate ?? null,
    [`${name}_low`]: figures?.[name].low ?? null,
    [`${name}_high`]: figures?.[name].high ?? null,
  });
  return {
    found,
    ...spread("left"),
    ...spread("recall"),
    unread,
    sampled: sample?.drawn ?? 0,
    more_to_halve: figures?.moreToHalve ?? null,
  };
}
