import fc from "fast-check";
import { expect, test } from "vitest";
import { CORNERS, dragged } from "./box-geometry.ts";

const page = { width: 800, height: 1200 };
const box = { x: 100, y: 200, w: 300, h: 400 };

test("however it is dragged, a box stays on the page in whole pixels", () => {
  const distance = fc.double({ min: -3000, max: 3000, noNaN: true });
  fc.assert(
    fc.property(fc.constantFrom("whole", ...CORNERS), distance, distance, (grip, across, down) => {
      const { x, y, w, h } = dragged(box, grip, across, down, page);
      expect(
        [x, y, w - 1, h - 1, page.width - x - w, page.height - y - h].every(
          (room) => Number.isInteger(room) && room >= 0,
        ),
      ).toBe(true);
    }),
  );
});

test("a corner moves alone, and may pass its opposite", () => {
  expect(dragged(box, "ne", 10, 20, page)).toEqual({ x: 100, y: 220, w: 310, h: 380 });
  expect(dragged(box, "se", -350, 0, page)).toEqual({ x: 50, y: 200, w: 50, h: 400 });
  expect(dragged(box, "whole", 5000, 0, page)).toEqual({ ...box, x: 500 });
});
