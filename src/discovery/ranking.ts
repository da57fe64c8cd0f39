import { highestFirst } from "../order.ts";
import type { Unit } from "./method.ts";
import type { StratumModel, Trainer } from "./trainer.ts";
import type { TrainingSet } from "./training-set.ts";

/** One stratum's unlabelled units, best first. Equal scores go by id. */
export interface StratumRanking extends StratumModel {
  units: Unit[];
  scores: Float64Array;
}

/** One turn of the loop: learn from `set`, and give the `top` of its pool, or of the part of it that is `within`. */
export async function rankPool(
  trainer: Trainer,
  set: TrainingSet,
  within?: ReadonlySet<Unit>,
  top?: number,
): Promise<StratumRanking[]> {
  const rankings: StratumRanking[] = [];
  const listed = (pool: Unit[]): Unit[] => (within ? pool.filter((unit) => within.has(unit)) : pool);
  for (const trained of await trainer.train(set, listed)) {
    const pool = listed(trained.set.pool);
    const { score, rescore = score } = trained.model;
    const scores = await (trained.from ? rescore : score)(pool);
    // A model gives no score to what it cannot read, and has said so.
    const order = highestFirst(scores, top);
    rankings.push({
      ...trained,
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
