import fc from "fast-check";
import { expect, test } from "vitest";
import { findInText, MOST_HITS } from "./find-in-text.ts";

const found = (text, query) => findInText([text], query).map(({ start, end }) => text.slice(start, end));

test.each([
  ["die Reiſe nach", "reise", "Reiſe"],
  ["eine Rei⸗\nſe", "Reise", "Rei⸗\nſe"],
  ["der groſſe Fluß", "große fluss", "groſſe Fluß"],
  ["die Tuͤrcken", "Türcken", "Tuͤrcken"],
  ["das Schiﬀ", "schiff", "Schiﬀ"],
  ["New-\nEngland, (so called)", "new england (so", "New-\nEngland, (so"],
  ["ΟΔΟΣ", "οδος", "ΟΔΟΣ"],
])("finds in %j what is typed as %j", (text, query, printed) => {
  expect(found(text, query)).toEqual([printed]);
});

test("any typed text is only text, and any word of a page is found", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), fc.stringMatching(/^[a-zäöüßſ]{1,12}$/), (noise, word) => {
      findInText([noise], noise);
      expect(findInText([noise, word], word).at(-1)).toEqual({ page: 1, start: 0, end: word.length });
    }),
  );
  expect(found("anything", ".*")).toEqual([]);
  expect(found("ab ".repeat(2 * MOST_HITS), "ab")).toHaveLength(MOST_HITS);
});
