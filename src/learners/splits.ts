import { groupBy } from "../basics/collections.ts";
import { draw, seededRandom } from "./random.ts";

/** Examples of one group, such as a work's editions or a page's snippets, stay on one side of every split. */
export interface Grouped {
  wanted: boolean;
  group: number | string;
}

export interface Split<T> {
  training: T[];
  test: T[];
}

export function groupsOf<T extends Grouped>(examples: readonly T[]): T[][] {
  return [...groupBy(examples, ({ group }) => group).values()];
}

export function countWanted(examples: readonly { wanted: boolean }[]): number {
  return examples.reduce((count, { wanted }) => count + Number(wanted), 0);
}

/** Stratified folds of whole groups. Each example is tested once. The seed and the examples' order decide where. */
export function folds<T extends Grouped>(examples: readonly T[], count: number, seed: number): Split<T>[] {
  const allWanted = Math.max(1, countWanted(examples));
  const allUnwanted = Math.max(1, examples.length - allWanted);
  const random = seededRandom(seed);
  const parts = Array.from({ length: count }, () => ({ wanted: 0, unwanted: 0 }));
  const partOf = new Map<Grouped["group"], (typeof parts)[number]>();
  // Large groups go first, so that the small ones can even the parts out.
  for (const members of draw(groupsOf(examples), random).sort((a, b) => b.length - a.length)) {
    const wanted = countWanted(members);
    const unwanted = members.length - wanted;
    const crowding = (part: (typeof parts)[number]): number =>
      (wanted * part.wanted) / allWanted ** 2 + (unwanted * part.unwanted) / allUnwanted ** 2;
    const size = (part: (typeof parts)[number]): number => part.wanted + part.unwanted;
    const [emptiest] = draw(parts, random).sort((a, b) => crowding(a) - crowding(b) || size(a) - size(b));
    emptiest.wanted += wanted;
    emptiest.unwanted += unwanted;
    partOf.set(members[0].group, emptiest);
  }
  return parts.map((part) => ({
    training: examples.filter(({ group }) => partOf.get(group) !== part),
    test: examples.filter(({ group }) => partOf.get(group) === part),
  }));
}

/** Holds out a quarter. */
export function holdOut<T extends Grouped>(examples: readonly T[], seed: number): Split<T> {
  return folds(examples, 4, seed)[0];
}

/** Trains on `size` examples of each kind, each from a group of its own, and tests on the other groups. */
export function drawExamples<T extends Grouped>(examples: readonly T[], size: number, seed: number): Split<T> {
  const random = seededRandom(seed);
  const training: T[] = [];
  const room = [size, size];
  for (const members of draw(groupsOf(examples), random)) {
    const chosen = draw(members, random).find(({ wanted }) => room[Number(wanted)] > 0);
    if (!chosen) continue;
    room[Number(chosen.wanted)]--;
    training.push(chosen);
  }
  const used = new Set(training.map(({ group }) => group));
  return { training, test: examples.filter(({ group }) => !used.has(group)) };
}
