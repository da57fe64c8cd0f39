import fc from "fast-check";
import { expect, test } from "vitest";
import { countWanted, drawExamples, folds, holdOut } from "./splits.ts";

const grouped = fc.array(fc.record({ wanted: fc.boolean(), group: fc.nat(25) }), { maxLength: 80, size: "max" });
const lone = (wanted, unwanted) =>
  Array.from({ length: wanted + unwanted }, (_, group) => ({ group, wanted: group < wanted }));

test("no group straddles any split, and folds test every example once", () => {
  fc.assert(
    fc.property(grouped, fc.integer({ min: 2, max: 10 }), fc.nat(), (examples, count, seed) => {
      const splits = folds(examples, count, seed);
      for (const { training, test } of [...splits, holdOut(examples, seed), drawExamples(examples, count, seed)]) {
        expect(test.filter(({ group }) => training.some((example) => example.group === group))).toEqual([]);
      }
      const tested = splits.flatMap(({ test }) => test.map((example) => examples.indexOf(example)));
      expect(tested.sort((a, b) => a - b)).toEqual([...examples.keys()]);
    }),
  );
});

test("folds share out each kind evenly", () => {
  fc.assert(
    fc.property(fc.nat(40), fc.nat(200), fc.nat(), (wanted, unwanted, seed) => {
      for (const { test } of folds(lone(wanted, unwanted), 5, seed)) {
        expect(Math.abs(countWanted(test) - wanted / 5)).toBeLessThan(1);
        expect(Math.abs(test.length - countWanted(test) - unwanted / 5)).toBeLessThan(1);
      }
    }),
  );
});

test("a quarter is held out, and another seed holds out others", () => {
  const { test } = holdOut(lone(20, 60), 1);
  expect([countWanted(test), test.length]).toEqual([5, 20]);
  expect(holdOut(lone(20, 60), 2).test).not.toEqual(test);
});

test("a draw has as many wanted as unwanted examples", () => {
  const { training, test } = drawExamples(lone(12, 90), 10, 1);
  expect([countWanted(training), training.length, test.length]).toEqual([10, 20, 82]);
});
