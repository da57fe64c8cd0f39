import fc from "fast-check";
import { expect, test } from "vitest";
import { displayed, locateWords } from "./locate-words.ts";
import { countWords, decodeCounts } from "./word-counts.ts";

function wordsOf(text) {
  const { starts, ends } = locateWords(text);
  return starts.map((start, at) => text.slice(start, ends[at]));
}

test("finds words where they stand, and shows them in modern letters", () => {
  const words = wordsOf("😀 „Rei⸗\nſe“ uͤber 𝐌eer, 旅行");
  expect(words).toEqual(["Rei⸗\nſe", "uͤber", "𝐌eer", "旅", "行"]);
  expect(words.map(displayed)).toEqual(["reise", "über", "meer", "旅", "行"]);
});

test("a long word is whole wherever the kernel's window ends", () => {
  const word = "Donaudampfschifffahrtsgesellschaftskapitän";
  for (let blanks = 8140; blanks < 8200; blanks++)
    expect(wordsOf(`${" ".repeat(blanks)}${word} a`)).toEqual([word, "a"]);
});

test("finds the very words that are counted", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme", maxLength: 50 }), fc.integer({ min: 1, max: 600 }), (piece, times) => {
      const text = `${piece} the `.repeat(times);
      const expected = new Map();
      for (const hash of locateWords(text).hashes) expected.set(hash, (expected.get(hash) ?? 0) + 1);
      const { hashes, counts } = decodeCounts(countWords(Buffer.from(text)).counts);
      expect([...hashes].map((hash, at) => [hash, counts[at]])).toEqual(
        [...expected].sort(([one], [other]) => one - other),
      );
    }),
  );
});

test("hashes stay as they are, because saved models hold them", () => {
  expect(locateWords("sea Reise voyages 1650 Москва").hashes).toMatchInlineSnapshot(`
    [
      649261,
      317926,
      1168001,
      424156,
      368546,
    ]
  `);
});
