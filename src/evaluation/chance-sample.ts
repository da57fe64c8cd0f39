import { groupBy } from "../basics/collections.ts";
import type { Genre } from "../labels/genres.ts";
import { listSamples, type Sample } from "../labels/samples.ts";
import { isDecided, type Standing } from "../labels/verdicts.ts";
import { mean } from "../learners/metrics.ts";
import type { Project } from "../project/project.ts";
import { strataOf, type Unit, unitsWithin } from "../units/units.ts";
import { sourceOf } from "./origins.ts";

type Settled = ReadonlyMap<Unit, Standing>;

const LEAST_SHARE_READ = 0.8;

/**
 * The decided part of a draw as far as it has been read in turn, with few gaps. What is judged further down came up some
 * other way, such as at the head of a ranking, and would make the genre look common.
 */
function readInTurn(drawn: Sample["drawn"], settled: Settled): Sample["drawn"] {
  let read = 0;
  let end = 0;
  for (const [at, { unit }] of drawn.entries()) {
    if (settled.has(unit) && ++read / (at + 1) >= LEAST_SHARE_READ) end = at + 1;
  }
  return drawn.slice(0, end).filter(({ unit }) => isDecided(settled.get(unit)));
}

/** For each of `units`, the chance that it had of being among what is read of one sample. */
function chancesIn(project: Project, genre: Genre, { design, drawn }: Sample, units: readonly Unit[]): number[] {
  const counts = groupBy(drawn, ({ stratum }) => stratum);
  const drawnFrom = new Map(drawn.map(({ unit, stratum }) => [unit, stratum]));
  const within = unitsWithin(project, genre, design.filter);
  return strataOf(project, genre, units, design.by).map((present, at) => {
    if (within?.has(units[at]) === false && !drawnFrom.has(units[at])) return 0;
    const stratum = drawnFrom.get(units[at]) ?? present;
    const read = counts.get(stratum);
    return read ? read.length / design.populations[stratum] : 0;
  });
}

/**
 * The labels that give a fair picture of the collection, each with a weight of up to 1: the inverse of its chance of being
 * drawn by any sample (Horvitz and Thompson 1952). Recall samples are left out, as the ranking had thinned their pool.
 */
export function chanceWeights(project: Project, genre: Genre, settled: Settled): Map<Unit, number> {
  const samples = listSamples(project, genre);
  const read = samples
    .filter(({ purpose }) => purpose === "chance")
    .map((sample) => {
      const strata = [...groupBy(sample.drawn, ({ stratum }) => stratum).values()];
      return { ...sample, drawn: strata.flatMap((drawn) => readInTurn(drawn, settled)) };
    });
  const units = read.flatMap(({ drawn }) => drawn.map(({ unit }) => unit));
  const chances = read
    .map((sample) => chancesIn(project, genre, sample, units))
    .reduce((all, own) => all.map((chance, at) => chance + own[at]), Array<number>(units.length).fill(0));
  const least = chances.reduce((one, other) => Math.min(one, other), Infinity);
  const weights = new Map(units.map((unit, at) => [unit, least / chances[at]]));

  // A sample drawn elsewhere and imported has no design on record, so it counts as a simple one.
  const drawnHere = new Set(samples.flatMap(({ drawn }) => drawn.map(({ unit }) => unit)));
  const usual = mean([...weights.values()]) || 1;
  for (const [unit, standing] of settled) {
    if (isDecided(standing) && sourceOf(standing.first) === "random" && !drawnHere.has(unit)) weights.set(unit, usual);
  }
  return weights;
}
