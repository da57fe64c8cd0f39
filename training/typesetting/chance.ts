import { type Random, seededRandom } from "../../src/learners/random.ts";

export interface Chance {
  random: Random;
  odds(share: number): boolean;
  between(low: number, high: number): number;
  /** Both ends included. */
  whole(low: number, high: number): number;
  pick<T>(choices: readonly T[]): T;
}

export function chanceFrom(seed: number): Chance {
  const random = seededRandom(seed);
  const whole = (low: number, high: number): number => low + Math.floor(random() * (high - low + 1));
  return {
    random,
    whole,
    odds: (share) => random() < share,
    between: (low, high) => low + random() * (high - low),
    pick: (choices) => choices[whole(0, choices.length - 1)],
  };
}
