import fc from "fast-check";
import { expect, test } from "vitest";
import { analyseLayout } from "./analyse-layout.ts";
import { lineBoxes } from "./analysis.ts";
import { ROWS, ruledPage } from "./page.fixture.ts";

const { width, height, lines } = ruledPage([3]);
const lineCounts = (layout) => analyseLayout(layout).columns.map(({ y }) => y.length);

test.each([0.001, 1, 40])("finds the columns in any order of lines, with a unit of %f", (unit) => {
  const scaled = lines.map(({ x, y, w, h, text }) => ({ x: x * unit, y: y * unit, w: w * unit, h: h * unit, text }));
  expect(lineCounts({ width: width * unit, height: height * unit, lines: scaled.reverse() })).toEqual([
    ROWS,
    ROWS,
    ROWS,
  ]);
});

test("parts lines that the OCR ran across columns", () => {
  const across = lines
    .slice(0, ROWS)
    .map((line) => ({ ...line, w: 690, words: lines.filter(({ y }) => y === line.y) }));
  expect(lineCounts({ width, height, lines: across })).toEqual([ROWS, ROWS, ROWS]);
});

test.each([0, 300])("keeps every line when the page's size is given as %i", (side) => {
  expect(lineCounts({ width: side, height: side, lines })).toEqual([ROWS, ROWS, ROWS]);
});

test("any boxes give a finite analysis", () => {
  const number = fc.oneof(fc.integer({ min: -50, max: 3000 }), fc.constantFrom(0, Number.NaN, 1e12, 1e-9));
  const line = fc.record({ x: number, y: number, w: number, h: number, text: fc.string() });
  fc.assert(
    fc.property(fc.record({ width: number, height: number, lines: fc.array(line) }), (layout) => {
      expect(lineBoxes(analyseLayout(layout)).every(({ x, y, w, h }) => Number.isFinite(x + y + w + h))).toBe(true);
    }),
    { numRuns: 40 },
  );
});
