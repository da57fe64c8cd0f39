import type { Task } from "../basics/task.ts";
import type { Filter } from "../catalogue/filter.ts";
import type { Genre } from "../labels/genres.ts";
import { labelsState } from "../labels/state.ts";
import type { ProposedPassage, WordWeights } from "../models/method.ts";
import { latestRevision } from "../project/change-log.ts";
import type { Project } from "../project/project.ts";
import { inReadingOrder, rankPool, type StratumRanking } from "../ranking/ranking.ts";
import { currentRound } from "../ranking/rounds.ts";
import { type SourceWarning, warningFor } from "../ranking/source-warning.ts";
import { type StartingText, withStartingText } from "../ranking/starting-text.ts";
import type { Stretch } from "../text/stretch-finder.ts";
import { Trainer, type TrainerOptions } from "../ranking/trainer.ts";
import { trainingSet } from "../ranking/training-set.ts";
import { rankableUnits, type Unit, unitsWithin } from "../units/units.ts";
import { VERDICTS_PER_ROUND } from "./round-length.ts";

export interface Candidate {
  unit: Unit;
  stratum: string;
  model: string;
  rank: number;
  score: number;
  passage?: ProposedPassage;
  /** Where the book is strongly of the genre, if only in part. */
  stretch?: Stretch;
}

/** The top of a ranking, small enough to pass between threads after every verdict. */
export interface RankingHead {
  round: number;
  /** In reading order. */
  candidates: Candidate[];
  /** For each stratum, if its model can weigh passages. */
  passageModels: Map<string, WordWeights | undefined>;
  /** What it was ranked by, for want of a wanted example. */
  start?: StartingText;
  warning?: SourceWarning;
}

export type LiveRankingOptions = TrainerOptions & Filter;

/** Deep enough that a large random sample and a day's skipping leave something to propose. */
const HEAD_LENGTH = 5000;

/** Ranks a genre again and again as verdicts come in. Only an import makes it read the features anew. */
export class LiveRanking {
  readonly #project: Project;
  readonly #genre: Genre;
  readonly #options: LiveRankingOptions;
  /** The trainer outlasts each call, and must report to the latest. */
  readonly #task: Task = {};
  #opened?: { revision: number; trainer: Trainer; units: Unit[]; within?: Set<Unit> };

  constructor(project: Project, genre: Genre, options: LiveRankingOptions = {}) {
    this.#project = project;
    this.#genre = genre;
    this.#options = options;
  }

  async rank({ onProgress, onNotice, signal }: Task = {}): Promise<RankingHead> {
    const project = this.#project;
    const genre = this.#genre;
    const options = this.#options;
    Object.assign(this.#task, { onProgress, onNotice, signal });
    const revision = latestRevision(project);
    // The first model may be in the cache. Later ones are replaced too soon to be worth storing.
    const state = this.#opened ? undefined : labelsState(project, genre);
    if (this.#opened?.revision !== revision) {
      // The old features go before the new are read, so that memory never holds both.
      this.#opened = undefined;
      const trainer = await Trainer.open(project, genre, options, this.#task);
      const within = unitsWithin(project, genre, options);
      this.#opened = { revision, trainer, units: rankableUnits(project, genre), within };
    }
    const { trainer, units, within } = this.#opened;
    const set = withStartingText(project, genre, { ...trainingSet(project, genre, units), state });
    const rankings = await rankPool(trainer, set, { within, top: HEAD_LENGTH });
    const round = currentRound(project, genre, trainer, rankings, VERDICTS_PER_ROUND);
    const passageModels = new Map(rankings.map(({ stratum, model }) => [stratum, model.wordWeights?.()]));
    const warning = warningFor(project, genre, set, rankings);
    return { round, candidates: await headOf(rankings), passageModels, start: rankings[0]?.start, warning };
  }
}

async function headOf(rankings: readonly StratumRanking[]): Promise<Candidate[]> {
  const lists: { units: Candidate[] }[] = [];
  for (const { units, scores, stratum, method, model } of rankings) {
    const passages = await model.passages?.(units);
    const stretches = model.bestStretches?.(units);
    lists.push({
      units: units.map((unit, at) => ({
        unit,
        stratum,
        model: method,
        rank: at + 1,
        score: scores[at],
        passage: passages?.[at],
 stretch: stretches?.[at],
      })),
    });
  }
  return [...inReadingOrder(lists)].slice(0, HEAD_LENGTH);
}
