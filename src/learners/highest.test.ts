import fc from "fast-check";
import { expect, test } from "vitest";
import { placesOfHighest } from "./highest.ts";

test("the places are those that a stable sort puts first", () => {
  const value = fc.oneof(fc.constantFrom(-1, 0, 1, Infinity), fc.float({ min: 0, noNaN: true }));
  fc.assert(
    fc.property(fc.array(value, { maxLength: 40 }), fc.integer({ min: 1, max: 30 }), (values, count) => {
      const sorted = [...values.keys()].filter((at) => values[at] >= 0).sort((a, b) => values[b] - values[a] || 0);
      expect([...placesOfHighest(Float32Array.from(values), count)]).toEqual(
        sorted.slice(0, count).sort((a, b) => a - b),
      );
    }),
  );
});
