import fc from "fast-check";
import { expect, test } from "vitest";
import { blockAt, blocksOf } from "./blocks.ts";

const page = fc
  .array(fc.constantFrom("word ", "end. ", "\n", "x".repeat(700)), { maxLength: 300, size: "max" })
  .map((parts) => parts.join(""));

test("blocks hold every page's text exactly, and each can be found again", () => {
  fc.assert(
    fc.property(fc.array(page, { maxLength: 4 }), (pages) => {
      const blocks = blocksOf(pages);
      const joined = pages.map(() => "");
      for (const block of blocks) joined[block.page] += pages[block.page].slice(block.start, block.end);
      expect(joined).toEqual(pages);
      expect(blocks.map((block) => blockAt(blocks, block))).toEqual([...blocks.keys()]);
      expect(blocks.every(({ start, end }) => end - start <= 900)).toBe(true);
    }),
    { numRuns: 30 },
  );
});
