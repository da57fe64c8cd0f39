import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../learners/random.ts";
import { blur } from "./blur.ts";
import { aidaFeatures, FEATURE_NAMES, measureShape } from "./features.ts";
import { scoreAida, trainAida } from "./model.ts";
import { cutIntoSnippets, snippetsOfColumn } from "./snippets.ts";
import { twoGaussianThreshold } from "./threshold.ts";

const images = fc
  .tuple(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 12 }))
  .chain(([width, height]) =>
    fc
      .uint8Array({ minLength: width * height, maxLength: width * height })
      .map((pixels) => ({ width, height, pixels })),
  );

/** Black bars, 12 pixels high and 8 apart, each from its start to its end. */
function bars(spans) {
  const pixels = new Uint8Array(200 * 20 * spans.length).fill(255);
  spans.forEach(([start, end], line) => {
    for (let y = 20 * line; y < 20 * line + 12; y++) pixels.fill(0, 200 * y + start, 200 * y + end);
  });
  return { width: 200, height: 20 * spans.length, pixels };
}

test("a blur is the mean of the square around each pixel", () => {
  fc.assert(
    fc.property(images, fc.constantFrom(3, 5, 7), (image, size) => {
      const { width, pixels } = image;
      blur(image, size).pixels.forEach((grey, at) => {
        const near = (one, other) => Math.abs(one - other) < size / 2;
        const square = [...pixels].filter(
          (_, other) => near(at % width, other % width) && near(Math.floor(at / width), Math.floor(other / width)),
        );
        expect(Math.abs(grey - square.reduce((sum, value) => sum + value) / square.length)).toBeLessThan(0.51);
      });
    }),
  );
});

test("the threshold lies where the two Gaussians cross", () => {
  const random = seededRandom(1);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const pixels = Uint8ClampedArray.from({ length: 100_000 }, (_, at) => (at % 5 ? 180 : 80) + 20 * normal());
  // With equal variances: the midpoint, less variance × log(4) / distance for the fourfold weight of the paper.
  const crossing = 130 - (400 * Math.log(4)) / 100;
  expect(Math.abs(twoGaussianThreshold({ width: 1000, height: 100, pixels }) - crossing)).toBeLessThan(1.5);
});

test("margins, spacing and jaggedness are measured in column widths", () => {
  const measures = measureShape(
    bars([
      [30, 150],
      [30, 110],
    ]),
  );
  const expected = [30, 50, 8, 0, 70, 20 * Math.sqrt(24 / 23)];
  expect(measures).toEqual(expected.map((pixels) => expect.closeTo(pixels / 200, 6)));
});

test("any image has finite features", () => {
  fc.assert(
    fc.property(images, (image) => aidaFeatures(image).filter(Number.isFinite).length === FEATURE_NAMES.length),
  );
});

test("the network tells ragged lines from justified ones that it has not seen", () => {
  const random = seededRandom(2);
  const wanted = Array.from({ length: 60 }, (_, at) => at % 2 === 0);
  const line = (ragged) => (ragged ? [25, 110 + 70 * random()] : [5, random() < 0.15 ? 90 : 195]);
  const rows = wanted.map((ragged) => aidaFeatures(bars(Array.from({ length: 15 }, () => line(ragged)))));
  const { model } = trainAida(rows.slice(20), wanted.slice(20), { hidden: 3, seed: 1 });
  expect(model.network.hidden).toBe(3);
  expect(Array.from(scoreAida(model, rows.slice(0, 20)), (score) => score > 0)).toEqual(wanted.slice(0, 20));
});

test("snippets cover their column, and a table that is a snippet already is not cut again", () => {
  expect(snippetsOfColumn({ x: 5, y: 10, w: 90, h: 300 }).map(({ y, h }) => [y, h])).toEqual(
    [10, 63, 117, 170].map((y) => [y, 140]),
  );
  const table = bars(Array.from({ length: 15 }, () => [5, 195]));
  for (let y = 0; y < table.height; y++) table.pixels.fill(255, 200 * y + 80, 200 * y + 120);
  expect(cutIntoSnippets(table)).toEqual([[{ x: 0, y: 0, w: 200, h: 300 }]]);
});
