import { expect, test } from "vitest";
import { averagePrecision, confusion, f1, intervals, precision, recall, variance, wilsonInterval } from "./metrics.ts";
import { seededRandom } from "./random.ts";

const outcomes = (verdicts, scores) => scores.map((score, at) => ({ score, wanted: verdicts[at] === "y" }));

test("precision, recall and F1 match a worked example", () => {
  const counts = confusion(outcomes("yyynyynn", [3, 2, 1, 1, 0, -1, -1, -2]));
  expect(counts).toEqual({ hits: 3, falseHits: 1, misses: 2, rejections: 2 });
  expect([precision(counts), recall(counts), f1(counts)]).toEqual([3 / 4, 3 / 5, 2 / 3]);
  expect(precision(confusion(outcomes("yn", [-1, -1])))).toBe(0);
});

test("average precision matches worked examples, and gains nothing from the order of ties", () => {
  expect(averagePrecision(outcomes("nnyy", [0.1, 0.4, 0.35, 0.8]))).toBeCloseTo((1 + 2 / 3) / 2, 14);
  expect(averagePrecision(outcomes("ynnn", [1, 1, 1, 1]))).toBe(1 / 4);
  expect(averagePrecision(outcomes("yyny", [3, 2, 2, 1]))).toBeCloseTo((1 + 2 / 3 + 3 / 4) / 3, 14);
});

test("Wilson's interval and the variance match worked examples", () => {
  expect(wilsonInterval(81 / 263, 263)).toEqual({ low: expect.closeTo(0.2553, 4), high: expect.closeTo(0.3662, 4) });
  expect(wilsonInterval(0, 20)).toEqual({ low: 0, high: expect.closeTo(0.1611, 4) });
  expect(variance([2, 4, 4, 4, 5, 5, 7, 9])).toBe(32 / 7);
});

test("the interval of F1 holds the truth about 95 times in 100, also where everything comes twice", () => {
  const random = seededRandom(1);
  const truth = f1({ hits: 0.3 * 0.8, misses: 0.3 * 0.2, falseHits: 0.7 * 0.1, rejections: 0.7 * 0.9 });
  const held = Array.from({ length: 2000 }, () => {
    const sample = Array.from({ length: 60 }, () => random() < 0.3).map((wanted) => ({
      wanted,
      score: (wanted ? 0.8 : 0.1) - random(),
    }));
    const { low, high } = intervals(confusion([...sample, ...sample]), 0.5).f1;
    return low <= truth && truth <= high;
  });
  expect(held.filter(Boolean).length / held.length).toBeCloseTo(0.95, 1.5);
});

test("a weight of two counts as the same outcome twice", () => {
  const plain = outcomes("ynyny", [3, 2, 1, -1, -2]);
  const weighted = plain.map((outcome, at) => ({ ...outcome, weight: at < 2 ? 2 : 1 }));
  const repeated = [...plain, ...plain.slice(0, 2)];
  expect([confusion(weighted), averagePrecision(weighted)]).toEqual([confusion(repeated), averagePrecision(repeated)]);
});
