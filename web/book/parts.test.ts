import fc from "fast-check";
import { expect, test } from "vitest";
import { alongOf, partsOf, settledPlace } from "./parts.ts";

test("parts hold every page once, and a place is found again by how far along it lies", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 2, max: 30_000 }), { minLength: 1, maxLength: 60 }), (lengths) => {
      const starts = [0];
      for (const length of lengths) starts.push(starts.at(-1) + length);
      const pages = partsOf(starts).flatMap(({ first, count }) => Array.from({ length: count }, (_, at) => first + at));
      expect(pages).toEqual(lengths.map((_, at) => at + 1));
      for (const page of lengths.keys()) {
        expect(settledPlace(starts, { page: -1, along: alongOf(starts, { page, start: 1 }) }).page).toBe(page);
      }
    }),
  );
});
