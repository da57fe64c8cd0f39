import type { Unit } from "../units/units.ts";

const CLAIM_MS = 10 * 60_000;

/** Keeps annotators who work through one genre at the same time from being handed the same units. */
export class Claims {
  readonly #held = new Map<string, { units: Unit[]; until: number }>();

  /**
   * The first `count` of a queue that nobody else holds. The annotator then holds them, and those on their screen.
   * What others hold comes last, so that a closed tab never keeps anything from being read.
   */
  take<Entry extends { unit: Unit }>(
    annotator: string,
    queue: readonly Entry[],
    { count, onScreen = [] }: { count: number; onScreen?: readonly Unit[] },
    now: number = Date.now(),
  ): Entry[] {
    const others = new Set(
      [...this.#held].flatMap(([holder, { units, until }]) => (holder !== annotator && until > now ? units : [])),
    );
    const head = queue.slice(0, count + others.size);
    const free = head.filter(({ unit }) => !others.has(unit)).slice(0, count);
    this.#held.set(annotator, { units: [...onScreen, ...free.map(({ unit }) => unit)], until: now + CLAIM_MS });
    return free.length > 0 ? free : head.slice(0, count);
  }
}
