import { isAmong } from "../basics/collections.ts";
import { counted } from "../basics/wording.ts";
import type { Filter } from "../catalogue/filter.ts";
import { genreNamed } from "../labels/genres.ts";
import { isWanted } from "../labels/label.ts";
import { reviewState } from "../labels/review-state.ts";
import { isDecided, type Standing } from "../labels/verdicts.ts";
import type { Project } from "../project/project.ts";
import { rankableUnits } from "../units/units.ts";
import { recallSoFar } from "./recall.ts";
import { checkTarget, fewestMissed, type Run, readsToSupport, supportedRecall } from "./stopping-test.ts";
import { drawsToShow } from "./stratified-estimate.ts";

export interface StoppingOptions extends Filter {
  /** The recall to claim, from 0 to 1. By default 0.9. */
  target?: number;
}

export interface StoppingAdvice {
  target: number;
  found: number;
  /** With what is unsure or in conflict, since that may yet be wanted. */
  unread: number;
  /** The verdicts that count as evidence, and how many of them have followed the last find among them. */
  inRun: number;
  sinceLastFind: number;
  /** The recall that the run supports with 95% confidence. Absent until something is found. */
  supported?: number;
  /** What already supports the target, if anything does. */
  reachedBy?: "run" | "sample";
  /** Two ways to the target, each in units to read if none of them is wanted. Absent once it is reached. */
  ways?: { readOn: number; sample: number; cheapest: "readOn" | "sample" };
  summary: string;
  /** What a claim from the run rests on. Quote it with the claim. */
  assumption: string;
}

export const DEFAULT_TARGET = 0.9;

const ASSUMPTION =
  "A claim from the run of verdicts assumes that they followed the ranking of this whole collection without skipping " +
  "likely finds, and that the ranking is no worse than chance (Callaghan and Müller-Hansen 2020).";

/**
 * The verdicts on what a ranking or a random draw brought up. A sheet of verdicts may have been sorted before it was
 * imported, so within one the ranking's order counts, and where there is none the finds go last.
 */
function runOf(decided: readonly Standing[]): boolean[] {
  const batchTimes = new Map<number | null, string>();
  const steps = decided
    .filter(({ first }) => first.origin === "model" || first.origin === "random")
    .map(({ first, verdict }) => ({ ...first, wanted: isWanted(verdict) }));
  const isFromSheet = ({ batch, merged }: (typeof steps)[number]): boolean => batch !== null && !merged;
  for (const { batch, time } of steps.filter(isFromSheet)) if (time > (batchTimes.get(batch) ?? "")) batchTimes.set(batch, time);
  return steps
    .map((step) => ({ ...step, time: Date.parse(isFromSheet(step) ? (batchTimes.get(step.batch) as string) : step.time) }))
    .sort(
      (one, other) =>
        one.time - other.time ||
        (one.round ?? 0) - (other.round ?? 0) ||
        (one.rank ?? 0) - (other.rank ?? 0) ||
        Number(one.wanted) - Number(other.wanted),
    )
    .map(({ wanted }) => wanted);
}

/** Whether the verdicts so far support a recall, and if not, the least reading that could. It draws nothing. */
export function stoppingAdvice(project: Project, genreName: string, options: StoppingOptions = {}): StoppingAdvice {
  const genre = genreNamed(project, genreName);
  const target = checkTarget(options.target ?? DEFAULT_TARGET);
  const units = rankableUnits(project, genre, options);
  const isCounted = isAmong(units);
  const decided = [...reviewState(project, genre).settled].flatMap(([unit, standing]) =>
    isCounted(unit) && isDecided(standing) ? standing : [],
  );
  const found = decided.filter(({ verdict }) => isWanted(verdict)).length;
  const run: Run = { verdicts: runOf(decided), found, unread: units.length - decided.length };
  const inRun = run.verdicts.length;
  const sinceLastFind = inRun - 1 - run.verdicts.lastIndexOf(true);
  const known = { target, found, unread: run.unread, inRun, sinceLastFind, assumption: ASSUMPTION };
  if (found === 0) return { ...known, summary: "Nothing wanted has been found yet, so no recall can be claimed." };

  const supported = supportedRecall(run);
  const wished = `${Number((100 * target).toFixed(1))}%`;
  const soFar = `Found ${found}. With 95% confidence, the run of verdicts shows a recall of at least ${Math.floor(100 * supported + 1e-9)}%.`;
  const readOn = readsToSupport(run, target);
  if (readOn === 0) return { ...known, supported, reachedBy: "run", summary: `${soFar} You can claim ${wished} and stop.` };
  if ((recallSoFar(project, genreName, options).figures?.recall.low ?? 0) >= target) {
    const summary = `${soFar} The random sample shows at least ${wished}, so you can claim that and stop.`;
    return { ...known, supported, reachedBy: "sample", summary };
  }
  const sample = drawsToShow(run.unread, fewestMissed(found, target) - 1);
  const cheapest = readOn <= sample ? "readOn" : "sample";
  const ways = {
    readOn: `read ${counted(readOn, "more", "more")} down the ranking`,
    sample: `judge a new random sample of ${sample.toLocaleString("en")}`,
  };
  const summary =
    `${soFar} The cheapest way to claim ${wished} is to ${ways[cheapest]}; the other is to ` +
    `${ways[cheapest === "readOn" ? "sample" : "readOn"]}. Both numbers hold if none of those is wanted.`;
  return { ...known, supported, ways: { readOn, sample, cheapest }, summary };
}

/** The advice as one row of a table. */
export function stoppingRow(advice: StoppingAdvice): Record<string, number | string | null> {
  const { target, found, unread, inRun, sinceLastFind, supported, reachedBy, ways } = advice;
  return {
    target,
    reached: reachedBy ? "yes" : "no",
    recall_at_least: supported ?? null,
    found,
    unread,
    in_run: inRun,
    since_last_find: sinceLastFind,
    read_on: ways?.readOn ?? null,
    or_sample: ways?.sample ?? null,
  };
}
