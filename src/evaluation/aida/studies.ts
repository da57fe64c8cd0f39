import { GleanerError } from "../../basics/errors.ts";
import type { Task } from "../../basics/task.ts";
import { BLURS, FEATURE_NAMES } from "../../image/aida/features.ts";
import type { AidaSettings } from "../../image/aida/model.ts";
import { job, runInOrder } from "../../jobs/job.ts";
import { genreNamed } from "../../labels/genres.ts";
import { mean } from "../../learners/metrics.ts";
import { DEFAULT_SEED } from "../../learners/random.ts";
import { countWanted, groupsOf } from "../../learners/splits.ts";
import { evidenceOf } from "../../models/evidence.ts";
import { aidaSettings, checkAidaSettings } from "../../models/pages/aida-settings.ts";
import type { Project } from "../../project/project.ts";
import { FOLDS, type StudiedSnippet, type Trial, type TrialResult } from "./aida-trial.job.ts";
import { labelledSnippets } from "./snippets.ts";

const trialJob = job<typeof import("./aida-trial.job.ts")>("aida-trial");

/** The network study tries every combination of the values given. */
export interface StudyOptions {
  hidden?: readonly number[];
  rate?: readonly number[];
  momentum?: readonly number[];
  seed?: number;
}

export interface AidaStudies {
  snippets: number;
  wanted: number;
  groups: number;
  /** Pearson's r with the class, and with each feature in turn. It is NaN for a feature that never varies. */
  correlation: { feature: string; withClass: number; withFeatures: number[] }[];
  network: (AidaSettings & TrialResult)[];
  fusion: ({ input: string } & TrialResult)[];
}

const FUSED = [[...BLURS.keys()]];
const APART = BLURS.map((_, at) => [at]);
const INPUTS: ({ input: string } & Pick<Trial, "points" | "averaged">)[] = [
  ...BLURS.map((size, at) => ({ input: `${size}×${size} alone`, points: [[at]] })),
  { input: "a point for each blur", points: APART },
  { input: "a point for each blur, scores averaged", points: APART, averaged: true },
  { input: "all blurs fused in one point", points: FUSED },
];

export function pearson(one: readonly number[], other: readonly number[]): number {
  const [xs, ys] = [one, other].map((values) => {
    const centre = mean(values);
    return values.map((value) => value - centre);
  });
  const dot = (left: number[], right: number[]): number => left.reduce((sum, value, at) => sum + value * right[at], 0);
  return dot(xs, ys) / Math.sqrt(dot(xs, xs) * dot(ys, ys));
}

function correlations(snippets: readonly StudiedSnippet[]): AidaStudies["correlation"] {
  const columns = FEATURE_NAMES.map((_, at) => snippets.map(({ features }) => features[at]));
  const classes = snippets.map(({ wanted }) => Number(wanted));
  return columns.map((column, at) => ({
    feature: FEATURE_NAMES[at],
    withClass: pearson(column, classes),
    withFeatures: columns.map((other) => pearson(column, other)),
  }));
}

function refuseTooFew(groups: StudiedSnippet[][]): void {
  const holding = (kind: boolean): number =>
    groups.filter((group) => group.some(({ wanted }) => wanted === kind)).length;
  if (groups.length >= FOLDS && holding(true) >= 2 && holding(false) >= 2) return;
  throw new GleanerError(
    `Ten folds need labelled snippets from ${FOLDS} pages or issues, two of them with the genre and two without. ` +
      `There are ${groups.length}, ${holding(true)} and ${holding(false)}. Label more, then run this again.`,
  );
}

/** Project Aida's three studies on a genre's labels, by ten-fold cross-validation that keeps each page's snippets together. */
export async function aidaStudies(
  project: Project,
  genreName: string,
  options: StudyOptions = {},
  task: Task = {},
): Promise<AidaStudies> {
  const genre = genreNamed(project, genreName);
  if (!evidenceOf(genre).published.includes("aida"))
    throw new GleanerError(`${genre.name} is judged by text. Name a genre added with --by-image.`);
  const {
    hidden: sizes = [2, 4, 8, 16],
    rate: rates = [0.01, 0.1, 0.5],
    momentum: momenta = [0, 0.5, 0.9],
    seed = DEFAULT_SEED,
  } = options;
  const grid = sizes.flatMap((hidden) =>
    rates.flatMap((rate) => momenta.map((momentum) => ({ hidden, rate, momentum }))),
  );
  grid.forEach(checkAidaSettings);
  const snippets = await labelledSnippets(project, genre, task);
  const groups = groupsOf(snippets);
  refuseTooFew(groups);
  if (groups.length === snippets.length) {
    task.onNotice?.(
      "Nothing says which page each snippet is from, so the figures may be too good. Give a catalogue with a page column.",
    );
  }
  const trials = [
    ...grid.map((settings) => ({ ...settings, points: FUSED })),
    ...INPUTS.map(({ points, averaged }) => ({ ...aidaSettings(project, genre), points, averaged })),
  ].map((trial) => ({ ...trial, snippets, seed }));
  const results: TrialResult[] = [];
  for await (const result of runInOrder(project.runner, trialJob, trials, task.signal)) {
    task.onProgress?.({ step: "Training networks", done: results.push(result), total: trials.length });
  }
  return {
    snippets: snippets.length,
    wanted: countWanted(snippets),
    groups: groups.length,
    correlation: correlations(snippets),
    network: grid.map((settings, at) => ({ ...settings, ...results[at] })),
    fusion: INPUTS.map(({ input }, at) => ({ input, ...results[grid.length + at] })),
  };
}
