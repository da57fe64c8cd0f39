import fc from "fast-check";
import { expect, test } from "vitest";
import { LexiconKernel } from "./lexicon-kernel.ts";
import { countWords, decodeCounts } from "./word-counts.ts";

const count = (text: string) => countWords(Buffer.from(text));

test("counts each word", () => {
  const { words, counts } = count("The ship, the sea; THE end");
  expect(words).toBe(6);
  expect([...decodeCounts(counts).counts].sort()).toEqual([1, 1, 1, 3]);
});

test.each([
  ["Reiſe", "reise"],
  ["uͤber", "Über"],
  ["Ueber", "über"],
  ["Heꝛꝛ", "Herr"],
  ["Schiﬀ", "schiff"],
  ["Straße", "STRASSE"],
  ["Rei-\nse", "Reise"],
  ["Rei⸗ \r\n  se", "Reise"],
  ["Rei¬\nse", "Reise"],
  ["Rei\u00ad\nse", "Reise"],
  ["Rei\u00adse", "Reise"],
  ["Nord-Amerika", "Nord Amerika"],
  ["\ufeffΟΔΟΣ Москва", "οδος москва"],
  ["旅行記", "旅 行 記"],
  ["travels", "Traveller"],
  ["путешествие", "путешественник"],
])("%j counts as %j", (old, modern) => {
  expect(count(old)).toEqual(count(modern));
});

test("composition, line endings and position make no difference", () => {
  const piece = fc.oneof(
    fc.string({ unit: "grapheme-composite" }),
    fc.constantFrom("Rei-\nse", "é", "한국", "\n", " "),
  );
  fc.assert(
    fc.property(fc.array(piece), fc.integer({ min: 8100, max: 8200 }), (pieces, blanks) => {
      const text = pieces.join("").normalize("NFC");
      expect(count(" ".repeat(blanks) + text.normalize("NFD").replaceAll("\n", "\r\n"))).toEqual(count(text));
    }),
  );
});

test("any bytes give counts that add up, and leave nothing behind for the next text", () => {
  const clean = count("a voyage");
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 40_000, size: "max" }), (bytes) => {
      const { words, counts } = countWords(bytes);
      expect(decodeCounts(counts).counts.reduce((sum, times) => sum + times, 0)).toBe(words);
      expect(count("a voyage")).toEqual(clean);
    }),
    { numRuns: 20 },
  );
});

test("words that differ in their first six letters are kept apart", () => {
  expect(decodeCounts(count("travel trave gravel traves сад суд море a b 1 2").counts).hashes).toHaveLength(11);
});

test("a stem that is used in one place keeps its count and its slice, and one that is used all over has none", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 300 }), fc.integer({ min: 0, max: 63 }), (uses, slice) => {
      const words = Array(64 * 400).fill("the");
      words.fill("ship", slice * 400 + 50, slice * 400 + 50 + uses);
      const stems = new LexiconKernel().decode(count(words.join(" ")).counts).slice(0, 4);
      const sliceByCount = { [stems[1]]: stems[0] >>> 24, [stems[3]]: stems[2] >>> 24 };
      expect(sliceByCount).toEqual({ [uses]: slice + 1, [words.length - uses]: 0 });
    }),
    {
      numRuns: 20,
      examples: [
        [3, 0],
        [4, 63],
        [62, 5],
        [63, 63],
        [256, 1],
      ],
    },
  );
});
