import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { mersenne } from "pure-rand/generator/mersenne";

export const DEFAULT_SEED = 1;

/** Gives numbers from 0 up to, but not including, 1. */
export type Random = () => number;

export function seededRandom(seed: number): Random {
  const generator = mersenne(seed);
  return () => uniformFloat64(generator);
}

/** A simple random sample in random order; without `size`, a shuffled copy. */
export function draw<T>(population: ArrayLike<T>, random: Random, size: number = population.length): T[] {
  const drawn = Array.from(population);
  const count = Math.min(size, drawn.length);
  for (let next = 0; next < count; next++) {
    const chosen = next + Math.floor(random() * (drawn.length - next));
    [drawn[next], drawn[chosen]] = [drawn[chosen], drawn[next]];
  }
  return drawn.slice(0, count);
}
