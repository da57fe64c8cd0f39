import fc from "fast-check";
import { expect, test } from "vitest";
import { highestFirst, lowestFirst } from "./order.ts";

test("places come as a stable sort gives them, without NaN, however many are asked for", () => {
  const value = fc.oneof(fc.double(), fc.constantFrom(0, -0, 1, Number.NaN, Infinity, -Infinity));
  fc.assert(
    fc.property(fc.array(value, { maxLength: 40 }), fc.nat(45), (values, count) => {
      const places = [...values.keys()].filter((at) => !Number.isNaN(values[at]));
      const rising = (one, other) => Number(values[one] > values[other]) - Number(values[one] < values[other]);
      expect(lowestFirst(Float64Array.from(values), count)).toEqual(places.toSorted(rising).slice(0, count));
      expect(highestFirst(Float64Array.from(values))).toEqual(places.toSorted((one, other) => rising(other, one)));
    }),
  );
});
