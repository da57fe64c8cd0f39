import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { importedProject, writeFiles } from "../../../test/gleaner.fixture.ts";
import { itemKey, itemKeys } from "../../catalogue/items.ts";
import { LEVEL_MASK } from "../../learners/packed-vector.ts";
import { importCollection } from "../../tasks/import-collection.ts";
import { PaperFeatures } from "./features.ts";
import { tokenHashes } from "./tokens.ts";

const hashes = (text) => [...tokenHashes(Buffer.from(text))];

test("tokens are split at blanks and punctuation, in lower case, and have two letters or digits", () => {
  const tokens = ["die", "reiſe", "über", "see", "1612", "fuͤr", "ελλάς", "𐐨𐐩"];
  expect(hashes("Die Reiſe ÜBER-See, a. 1612: uͤ fuͤr—ΕΛΛΆς_𐐀𐐁")).toEqual(tokens.flatMap(hashes));
  expect(new Set([...tokens, "reise", "fur"].flatMap(hashes)).size).toBe(10);
});

test("any text has the tokens that a regular expression finds", () => {
  fc.assert(
    fc.property(
      fc.array(fc.oneof(fc.constantFrom(..."abÄ1 ."), fc.string({ unit: "binary", maxLength: 1 }))),
      (parts) => {
        const text = parts.join("");
        const found = text.match(/[\p{L}\p{N}\p{M}]+/gu)?.filter((token) => token.match(/[\p{L}\p{N}]/gu)?.length > 1);
        expect(hashes(text)).toHaveLength(found?.length ?? 0);
      },
    ),
  );
});

async function countsIn(project, id, task = {}) {
  const features = PaperFeatures.of(project);
  await features.make(itemKeys(project), task);
  const row = features.counts(itemKey(project, id));
  return row && Array.from(row.entries, (entry) => row.levels[entry & LEVEL_MASK]).sort((a, b) => a - b);
}

test("features count words and pairs, less the tokens that the collection has only once", async () => {
  const { project, folder } = await importedProject({
    "books/a.txt": "sea lone sea ship",
    "books/b.txt": `ship ${"wind ".repeat(70_000)}`,
  });
  // sea twice; ship, "sea sea" and "sea ship" once.
  expect(await countsIn(project, "a")).toEqual([1, 1, 1, 2]);
  expect(await countsIn(project, "b")).toEqual([1, 1, 69_999, 70_000]);
  writeFiles(folder, { "books/c.txt": "a lone voice" });
  await importCollection(project, [join(folder, "books")]);
  expect(await countsIn(project, "a")).toEqual([1, 1, 1, 1, 1, 2]);
  rmSync(join(folder, "books"), { recursive: true });
  expect(await countsIn(project, "a")).toEqual([1, 1, 1, 1, 1, 2]);
});

test("one lost file is named and left out; a lost folder stops the work", async () => {
  const files = { "books/a.txt": "sea sea", "books/b.txt": "sea ship", "books/c.txt": "ship" };
  const [one, other] = [await importedProject(files), await importedProject(files)];
  rmSync(join(one.folder, "books", "b.txt"));
  const notices = [];
  expect(await countsIn(one.project, "b", { onNotice: (notice) => notices.push(notice) })).toBeUndefined();
  expect(notices).toEqual([expect.stringContaining("b.txt")]);
  expect(await countsIn(one.project, "a")).toEqual([1, 2]);
  rmSync(join(other.folder, "books"), { recursive: true });
  await expect(countsIn(other.project, "a")).rejects.toThrow("gleaner relocate");
});
