import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { itemKey } from "../catalogue/items.ts";
import { openWordLearner } from "../models/words/learner.ts";
import { describeUnits, rankableUnits } from "../units/units.ts";
import { rank } from "./rank.ts";
import { saveModel } from "./save-model.ts";
import { about, seaStudy, subjectsOf } from "./sea-books.fixture.ts";

const pages = [about("faith", 900, 1), about("sea", 150, 2), about("faith", 900, 3)];

test("the model learns from the marked pages alone, even once their file is gone", async () => {
  const { project, folder, label, task, notices } = await seaStudy({ "books/mixed.txt": pages.join("\f") });
  const best = async () => subjectsOf(await rank(project, "sought", { top: 9 }, task));
  label("mixed", "yes");
  expect(await best()).toEqual(["faith"]);
  label("mixed", "partly", { pageRange: "2" });
  expect(await best()).toEqual(["sea"]);
  expect(notices).toEqual([]);
  label("mixed", "partly", { pageRange: "3" });
  expect(await best()).toEqual(["faith"]);
  rmSync(join(folder, "books", "mixed.txt"));
  label("mixed", "partly", { pageRange: "2" });
  expect(await best()).toEqual(["sea"]);
  label("mixed", "partly", { pageRange: "1" });
  await best();
  expect(notices).toEqual([expect.stringMatching(/^The model learns from all of mixed.*relocate/)]);
});

test("a mark may begin and end inside a page, and one past the end is named", async () => {
  const { project, genre, task, notices } = await seaStudy({ "books/mixed.txt": `${pages.join("")}\fend` });
  const learner = await openWordLearner(project, task);
  const unit = itemKey(project, "mixed");
  const pool = rankableUnits(project, genre).filter((other) => other !== unit);
  const scoresFor = async (...marked) => (await learner.train([{ unit, wanted: true, marked }], { pool, seed: 1 })).score(pool);
  const span = { firstPage: 1, lastPage: 1, start: pages[0].length, end: pages[0].length + pages[1].length };
  const scores = await scoresFor(span);
  expect(subjectsOf(describeUnits(project, genre, [pool[scores.indexOf(Math.max(...scores))]]))).toEqual(["sea"]);
  expect(await scoresFor(span, span)).toEqual(scores);
  expect(await scoresFor({ firstPage: 7, lastPage: 9 })).toEqual(await scoresFor());
  expect(notices).toEqual([expect.stringContaining("It has 2 pages")]);
});

test("a book with one stretch of the genre says where that is, with a saved model too", async () => {
  const history = Array.from({ length: 20 }, (_, page) => about(page === 14 ? "sea" : "law", 100, page));
  const { project, folder, label } = await seaStudy({ "books/history.txt": history.join("\f") }, { each: 30, words: 1100 });
  for (const at of [0, 1, 2, 3]) label(`sea-${at}`, "yes");
  const rows = await rank(project, "sought", { top: 40, explain: 1 });
  const row = rows.find(({ id }) => id === "history");
  expect(row.rank).toBeLessThan(32);
  expect(row.best_part).toMatch(/^(69|70)-7[35]%$/);
  expect(row.best_pages).toMatch(/^(14-)?15$/);
  const model = join(folder, "model.json");
  await saveModel(project, "sought", model);
  const again = await rank(project, "sought", { top: 40, model });
  expect(again.map(({ id, score, best_part }) => [id, score, best_part])).toEqual(rows.map(({ id, score, best_part }) => [id, score, best_part]));
});
