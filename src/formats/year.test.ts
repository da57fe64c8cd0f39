import fc from "fast-check";
import { expect, test } from "vitest";
import { parseYear } from "./year.ts";

test.each([
  ["[ca. 1690]", 1690],
  ["M.DC.XII.", 1612],
  ["Anno M. D. LXXXI. im Mai", 1581],
  ["mdcxiiij", 1614],
  ["CIƆ IƆ C XL", 1640],
  ["1785-1787", 1785],
  ["1690 [i.e. 1691]", 1691],
  ["[17]85", 1785],
  ["12.03.1785", 1785],
  ["17850312", 1785],
  ["1,785", 1785],
  ["1785.0", 1785],
  ["5750 [1990]", 1990],
  ["9999", undefined],
  ["[17--]", undefined],
  ["o.J.", undefined],
  ["mix", undefined],
])("%s is the year %s", (text, year) => expect(parseYear(text)).toBe(year));

test("a year is found whatever words surround it", () => {
  const words = fc.stringMatching(/^[a-z ,]{0,12}$/);
  fc.assert(
    fc.property(words, fc.integer({ min: 1000, max: 2100 }), words, (before, year, after) => {
      expect(parseYear(`${before}${year}${after}`)).toBe(year);
    }),
  );
});
