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

test("the head of a long list is that of the whole order", () => {
  const values = Float64Array.from(fc.sample(fc.oneof(fc.nat(30), fc.double()), 9000));
  for (const list of [values, values.toSorted(), values.toSorted().reverse()]) {
    for (const count of [0, 1, 700]) expect(lowestFirst(list, count)).toEqual(lowestFirst(list).slice(0, count));
  }
});
