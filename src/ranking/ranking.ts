import { highestFirst } from "../basics/order.ts";
import type { Rescored } from "../models/method.ts";
import type { Unit } from "../units/unit-kinds.ts";
import type { StratumModel, Trainer } from "./trainer.ts";
import type { TrainingSet } from "./training-set.ts";

/** One stratum's unlabelled units, best first. Equal scores go by id. */
export interface StratumRanking extends StratumModel, Rescored {
  units: Unit[];
}

export interface PoolOptions {
  /** Only this part of the pool is ranked. */
  within?: ReadonlySet<Unit>;
  /** Only the best so many of each stratum are given. */
  top?: number;
  /** The labels are not the project's own, so no score is kept for, or taken from, its real rankings. */
  isSimulated?: boolean;
}

/** One turn of the loop: learn from `set`, and order its pool. */
export async function rankPool(
  trainer: Trainer,
  set: TrainingSet,
  { within, top, isSimulated }: PoolOptions,
): Promise<StratumRanking[]> {
  const rankings: StratumRanking[] = [];
  for (const { toScore: pool, ...trained } of await trainer.train(set, within)) {
    const { model, from } = trained;
    const { scores, isOlder }: Rescored =
      model.rescore && from && !isSimulated ? await model.rescore(pool) : { scores: await model.score(pool) };
    // A model gives no score to what it cannot read, and has said so.
    const order = highestFirst(scores, top);
    rankings.push({
      ...trained,
      isOlder,
      units: order.map((at) => pool[at]),
      scores: new Float64Array(order.map((at) => scores[at])),
    });
  }
  return rankings;
}

/** The units of all strata in one reading order: each one's first, then each one's second. */
export function* inReadingOrder<Entry>(rankings: readonly { units: readonly Entry[] }[]): Generator<Entry> {
  const longest = Math.max(0, ...rankings.map(({ units }) => units.length));
  for (let at = 0; at < longest; at++) {
    for (const { units } of rankings) if (at < units.length) yield units[at];
  }
}
