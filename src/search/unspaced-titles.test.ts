import { expect, test } from "vitest";
import { collection } from "../import/import.fixture.ts";
import { matchingItems } from "./catalogue-search.ts";
import { itemsWithAllWords } from "./word-search.ts";

test("a word is found inside a title that has no blanks", async () => {
  const { add, project } = collection({
    "list.csv": "id,title\na,北海遊記初編\nb,おくのほそ道\nc,조선여행기\nd,นิราศภูเขาทอง\ne,Reisebericht\n",
  });
  await add();
  const hits = ["遊記", "北*編", "ほそ道", "여행", "ภูเขา", "記遊", "reise"].map((word) =>
    matchingItems(project, [word]),
  );
  expect(hits).toEqual([[1], [1], [2], [3], [4], [], []]);
  expect([...itemsWithAllWords(project, "遊記 北海")]).toEqual([1]);
});
