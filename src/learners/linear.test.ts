import { expect, test } from "vitest";
import { anovaF, bestColumns, selection } from "./anova.ts";
import { trainBayes } from "./bayes.ts";
import { mean } from "./metrics.ts";
import { dot, LEVEL_MASK, pack, unitLength } from "./packed-vector.ts";
import { innerProducts } from "./products.ts";
import { trainSgd } from "./sgd.ts";

// The expected values are those of scikit-learn 1.9 for this table.
const rows = [
  [3, 1, 0, 1],
  [2, 0, 1, 300],
  [1, 1, 1, 0],
  [0, 2, 4, 1],
  [0, 0, 3, 2],
  [1, 3, 2, 0],
  [0, 1, 1, 1],
].map((counts) =>
  pack(
    [...counts.keys()].filter((column) => counts[column]),
    counts.filter(Boolean),
  ),
);
const wanted = [true, true, true, false, false, false, false];
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

test("Bayes gives the log-odds of MultinomialNB", () => {
  const { weights, intercept } = trainBayes(rows, wanted);
  expect(rows.map((row) => dot(row, weights) + intercept)).toEqual(
    near([6.7229, 1231.1315, -1.1823, -3.0804, 4.0151, -4.177, 1.6659], 3),
  );
});

test.each([
  ["hinge", [7.46, 1.59, 1.59, -3.63, -1.85, -1.51, -2.5], 0.2],
  ["logistic", [9.63, 2.57, 1.61, -5.18, -2.92, -2.11, -3.15], 0.7],
])("%s loss gives the scores of SGDClassifier, averaged over seeds", (loss, expected, digits) => {
  const units = rows.map(unitLength);
  const scores = Array.from({ length: 40 }, (_, seed) => {
    const { weights, intercept } = trainSgd(units, wanted, { loss, alpha: 0.001, epochs: 50, seed });
    return units.map((row) => dot(row, weights) + intercept);
  });
  expect(units.map((_, at) => mean(scores.map((run) => run[at])))).toEqual(near(expected, digits));
});

test("descent over shared inner products takes the same steps", () => {
  const units = rows.map(unitLength);
  const products = { matrix: innerProducts([pack([9], [1]), ...units]), places: units.map((_, at) => at + 1) };
  const settings = { loss: "logistic", alpha: 0.001, epochs: 50, seed: 1 };
  const [direct, shared] = [undefined, products].map((given) => trainSgd(units, wanted, settings, given));
  expect([...shared.weights.subarray(0, 4), shared.intercept]).toEqual(
    near([...direct.weights.subarray(0, 4), direct.intercept], 3),
  );
});

test("inner products hold across blocks of columns", () => {
  const long = [17, 19, 23].map((step) => {
    const columns = Array.from({ length: 2 ** 20 / step }, (_, at) => at * step);
    return pack(
      columns,
      columns.map(() => 1),
    );
  });
  const multiples = (step) => Math.ceil((2 ** 20 - 23) / step);
  expect([...innerProducts(long).subarray(1, 4)]).toEqual([17 * 19, 17 * 23, 17 * 19].map(multiples));
});

test("ANOVA gives the F of f_classif, and never selects an unused column", () => {
  expect([...anovaF(rows, wanted).subarray(0, 4)]).toEqual(near([9.5455, 1.0504, 5.084, 1.4141], 3));
  expect([...bestColumns(rows, wanted, 9)]).toEqual([0, 1, 2, 3]);
  const { columns, values } = selection(bestColumns(rows, wanted, 3))(rows[1]);
  expect([...columns, ...values]).toEqual([0, 1, 2, 2, 1, 300]);
});

test("equally good columns do not overfill the selection", () => {
  const twins = [pack([4, 5, 6], [1, 1, 1]), pack([4, 5, 6], [2, 2, 2]), pack([7], [1]), pack([], [])];
  expect([...bestColumns(twins, [true, true, false, false], 2)]).toEqual([4, 5]);
});

test("counts beyond the last level take the nearest one", () => {
  const counts = Array.from({ length: 4200 }, (_, at) => at + 1);
  const { entries, levels } = pack([...counts.keys()], counts);
  expect(Array.from(entries, (entry) => levels[entry & LEVEL_MASK])).toEqual(counts.map((n) => Math.min(n, 4095)));
});
