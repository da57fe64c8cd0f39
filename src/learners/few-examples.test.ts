import { expect, test } from "vitest";
import { learnFromFewExamples } from "./few-examples.ts";
import { averagePrecision } from "./metrics.ts";
import { draw, seededRandom } from "./random.ts";
import { firstWeights, fitRidge } from "./ridge.ts";
import { forEachEntry, NARROW, packRow, SparseRows } from "./sparse-rows.ts";

const COLUMNS = 2000;
const columnsFrom = (start, count) => Array.from({ length: count }, (_, at) => start + at);

/** Rows of unit length. Wanted ones take some of their columns from the first hundred. */
function study(size, isWanted) {
  const random = seededRandom(1);
  const rows = new SparseRows(COLUMNS);
  const packed = Array.from({ length: size }, (_, row) => {
    const own = isWanted(row) ? draw(columnsFrom(0, 100), random, 25) : [];
    const columns = [...new Set([...own, ...draw(columnsFrom(0, COLUMNS), random, 100 - own.length)])];
    return packRow(Uint16Array.from(columns), new Float32Array(columns.length).fill(0.1));
  });
  for (const [at, row] of packed.entries()) rows.put(at, row);
  const scores = ({ weights, bias }) => {
    rows.matrix(1).set(weights);
    return packed.map((row) => rows.dot(row) + bias);
  };
  return { rows, packed, scores };
}

test("ridge weights leave no gradient", () => {
  const { rows, packed, scores } = study(40, (row) => row < 10);
  const targets = new Float32Array(40 * NARROW).map((_, at) => Number(at < 10 * NARROW));
  const costs = targets.map((_, at) => (at >> 2) % 3);
  const model = firstWeights(rows, fitRidge(rows, { targets, costs }, { tolerance: 1e-5, mostSteps: 100 }));
  const pulls = scores(model).map((score, row) => costs[row * NARROW] * (targets[row * NARROW] - score));
  const meanPull = pulls.reduce((sum, pull) => sum + pull / pulls.length, 0);
  const gradient = model.weights.slice();
  for (const [at, row] of packed.entries()) {
    forEachEntry(row, (column, value) => {
      gradient[column] -= (pulls[at] - meanPull) * value;
    });
  }
  expect(Math.max(...model.weights)).toBeGreaterThan(0.1);
  expect(Math.max(...gradient.map(Math.abs))).toBeLessThan(1e-3);
});

test.each([
  ["rare", 25],
  ["common", 2],
])("finds a %s genre, and says yes to most of it and no to most of the rest", (_, oneIn) => {
  const isWanted = (row) => row % oneIn === 0;
  const { rows, scores } = study(600, isWanted);
  const labels = Array.from({ length: 600 }, (_, row) =>
    row < (isWanted(row) ? 6 * oneIn : 12) ? isWanted(row) : undefined,
  );
  const outcomes = scores(learnFromFewExamples(rows, labels))
    .map((score, row) => ({ score, wanted: isWanted(row) }))
    .filter((_, row) => labels[row] === undefined);
  expect(averagePrecision(outcomes)).toBeGreaterThan(0.95);
  for (const kind of [true, false]) {
    const own = outcomes.filter(({ wanted }) => wanted === kind);
    expect(own.filter(({ score }) => score > 0 === kind).length / own.length).toBeGreaterThan(0.75);
  }
});

test.each([[[true]], [[true, undefined]], [[true, false]], [[true, true]]])("gives finite scores for %j", (labels) => {
  const { rows, scores } = study(labels.length, () => true);
  expect(scores(learnFromFewExamples(rows, labels)).every(Number.isFinite)).toBe(true);
});
