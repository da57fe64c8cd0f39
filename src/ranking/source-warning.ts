// If all the wanted examples come from one source and all the counterexamples from others, whatever tells the sources
// apart also fits the labels, and every figure that is tested on them is too good.
import { groupBy } from "../basics/collections.ts";
import type { Task } from "../basics/task.ts";
import { asArgument, firstFew } from "../basics/wording.ts";
import { type Genre, genreNamed } from "../labels/genres.ts";
import { chanceOfAtMost } from "../learners/hypergeometric.ts";
import { methodNamed } from "../models/evidence.ts";
import type { Example, Learner } from "../models/method.ts";
import type { Project } from "../project/project.ts";
import { describeUnits, lookUpUnits, type Unit } from "../units/units.ts";
import { inReadingOrder, type StratumRanking } from "./ranking.ts";
import { type TrainingSet, trainingSet } from "./training-set.ts";

export interface SourceWarning {
  by: "language" | "text quality" | "folder";
  /** What the labels cannot tell apart, in two sentences that suit any interface. */
  summary: string;
  /** Unread books whose verdicts would settle it: likely finds from other sources, and any from the examples' own. */
  settling: Unit[];
}

/** A way to tell sources apart. */
interface Facet {
  by: SourceWarning["by"];
  /** Undefined where it is not known. */
  sourcesOf(units: readonly Unit[]): (string | undefined)[];
  /** Goes on from "the wanted books". */
  wording(source: string): string;
}

/** The share of each kind of label that may lie on the other kind's side, and the number of them that settles it. */
const CROSSING = { share: 0.1, settles: 4 };
/** The labels must divide more neatly than they do by chance this often. */
const BY_CHANCE = 0.015;
const MOST_LOOKED_AT = { ofEachKind: 400, unread: 2000 };
const SETTLING_FROM_EACH_SIDE = 5;

const isGiven = <Value>(value: Value | undefined): value is Value => value !== undefined;

function evenlySpread<Entry>(entries: readonly Entry[], most: number): Entry[] {
  const count = Math.min(most, entries.length);
  return Array.from({ length: count }, (_, at) => entries[Math.floor((at * entries.length) / count)]);
}

function facetsOf(project: Project, genre: Genre, learner: Learner, labelled: readonly Unit[]): Facet[] {
  const valuesOf = (sql: string, units: readonly Unit[]): (string | undefined)[] =>
    lookUpUnits<{ value: string | null }>(project, genre, units, { value: sql }).map(({ value }) => value ?? undefined);
  const foldersOf = (units: readonly Unit[]): string[][] =>
    valuesOf("(SELECT location FROM files WHERE files.key = items.file)", units).map((location = "") =>
      location.split(/[\\/]+/).filter(Boolean).slice(0, -1),
    );
  const [first, ...others] = foldersOf(labelled);
  let shared = 0;
  while (shared < first.length && others.every((folders) => folders[shared] === first[shared])) shared++;
  return [
    {
      by: "language",
      sourcesOf: (units) => valuesOf("items.language", units),
      wording: (code) => `are in the language "${code}"`,
    },
    {
      by: "text quality",
      sourcesOf: (units) => learner.areMisread?.(units).map(String) ?? [],
      wording: (isMisread) =>
        isMisread === "true" ? "have many misread or oddly spelt words" : "have a clean text in the usual spelling",
    },
    {
      by: "folder",
      sourcesOf: (units) => foldersOf(units).map((folders) => folders[shared] ?? folders.at(-1)),
      wording: (folder) => `come from "${folder}"`,
    },
  ];
}

/** The source that has nearly all the wanted examples and hardly any of the others. */
function sourceOfWantedAlone({ sourcesOf }: Facet, examples: readonly Example[][]): string | undefined {
  const [wanted, unwanted] = examples.map((kind) => sourcesOf(kind.map(({ unit }) => unit)).filter(isGiven));
  for (const [source, { length: inside }] of groupBy(wanted, (name) => name)) {
    const outside = wanted.length - inside;
    const refused = unwanted.filter((name) => name === source).length;
    const isFew = (count: number, of: number): boolean => count <= CROSSING.share * of && count < CROSSING.settles;
    if (!isFew(outside, wanted.length) || !isFew(refused, unwanted.length)) continue;
    const urn = { all: wanted.length + unwanted.length, wanted: inside + refused, draws: unwanted.length };
    if (chanceOfAtMost(refused, urn) <= BY_CHANCE) return source;
  }
  return undefined;
}

/** `ranked` are unread units, best first. Nothing is said of a genre that is not judged by its words. */
export function findSourceWarning(
  project: Project,
  genre: Genre,
  learner: Learner,
  { examples, pool }: TrainingSet,
  ranked: () => readonly Unit[] = () => pool,
): SourceWarning | undefined {
  const kinds = [true, false].map((kind) =>
    evenlySpread(examples.filter(({ wanted }) => wanted === kind), MOST_LOOKED_AT.ofEachKind),
  );
  if (genre.evidence !== "words" || kinds.some(({ length }) => length === 0)) return undefined;
  for (const facet of facetsOf(project, genre, learner, kinds.flat().map(({ unit }) => unit))) {
    const source = sourceOfWantedAlone(facet, kinds);
    if (source === undefined) continue;
    const onSide = (units: readonly Unit[], isInside: boolean): Unit[] => {
      const sources = facet.sourcesOf(units);
      return units.filter((_, at) => isGiven(sources[at]) && (sources[at] === source) === isInside);
    };
    const sides = [
      evenlySpread(onSide(evenlySpread(pool, MOST_LOOKED_AT.unread), true), SETTLING_FROM_EACH_SIDE),
      onSide(ranked().slice(0, MOST_LOOKED_AT.unread), false).slice(0, SETTLING_FROM_EACH_SIDE),
    ];
    const summary =
      `The labels cannot tell the genre from the ${facet.by === "language" ? "language" : "source"}: nearly all the wanted ` +
      `books ${facet.wording(source)}, and hardly any of the others. The model may have learned that difference, ` +
      "and any test on these labels would then be too hopeful.";
    return { by: facet.by, summary, settling: [...inReadingOrder(sides.map((units) => ({ units })))] };
  }
  return undefined;
}

/** Says so if a genre's labels cannot tell it from the books' language, text quality or folder. */
export async function sourceWarning(project: Project, genreName: string, task: Task = {}): Promise<SourceWarning | undefined> {
  const genre = genreNamed(project, genreName);
  if (genre.evidence !== "words") return undefined;
  const learner = await methodNamed(genre).open(project, genre, task);
  return findSourceWarning(project, genre, learner, trainingSet(project, genre));
}

/** The warning for a ranking that has just been made. A saved model did not learn from these labels. */
export function warningFor(
  project: Project,
  genre: Genre,
  set: TrainingSet,
  rankings: readonly StratumRanking[],
): SourceWarning | undefined {
  if (!rankings[0]?.from) return undefined;
  return findSourceWarning(project, genre, rankings[0].learner, set, () => [...inReadingOrder(rankings)]);
}

export function tellOfSources(project: Project, genre: Genre, warning: SourceWarning | undefined, task: Task): void {
  if (!warning) return;
  const ids = describeUnits(project, genre, warning.settling).map(({ id }) => asArgument(id));
  const advice = ids.length > 0 ? `To settle it, judge: ${firstFew([...new Set(ids)], ids.length, " ")}` : "To settle it, import more books of both sources.";
  task.onNotice?.(`${warning.summary} ${advice}`);
}
