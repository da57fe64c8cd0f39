import { expect, test } from "vitest";
import { gleaner, writeFiles } from "../../test/gleaner.fixture.ts";
import { countItems } from "../catalogue/items.ts";
import { editGenre } from "../labels/genres.ts";
import { moreLikeThis } from "./more-like-this.ts";
import { rank } from "./rank.ts";
import { listRounds } from "./rounds.ts";
import { about, SUBJECTS, seaStudy, subjectsOf } from "./sea-books.fixture.ts";
import { saveStartingPassage } from "./starting-text.ts";

const definition = `the ${SUBJECTS.sea.slice(0, 4).join(" of ")}`;

test("with nothing wanted, a genre is ranked by its passage or else its definition, and the round says so", async () => {
  const { project, genre, label, task, notices } = await seaStudy({}, { definition });
  const best = async (options) => subjectsOf(await rank(project, "sought", { top: 9, ...options }, task));
  expect(await best()).toEqual(["sea"]);
  expect(notices).toEqual([expect.stringContaining("ranked by its definition")]);
  expect(listRounds(project, genre).map(({ model }) => model)).toEqual(["default from a definition"]);
  label("law-0", "no");
  expect(await best()).toEqual(["sea"]);
  expect(await best({ passage: about("farm", 60, 9) })).toEqual(["farm"]);
  saveStartingPassage(project, genre, about("law", 60, 9));
  expect(await best()).toEqual(["law"]);
  label("faith-0", "yes");
  expect(await best()).toEqual(["faith"]);
  expect(countItems(project, {})).toBe(40);
});

test("a text that cannot serve is refused with the reason", async () => {
  const { project, label } = await seaStudy();
  await expect(rank(project, "sought")).rejects.toThrow("--passage");
  await expect(rank(project, "sought", { passage: " … " })).rejects.toThrow("no words");
  await expect(rank(project, "sought", { passage: "a ".repeat(100_001) })).rejects.toThrow("200,000 letters");
  editGenre(project, "sought", { definition: "Eine Reise" });
  await expect(rank(project, "sought")).rejects.toThrow("language of the books");
  label("sea-0", "yes");
  await expect(rank(project, "sought", { passage: definition, model: "random" })).rejects.toThrow("cannot learn from a passage");
});

test("more like a book or a passage, from the library and the command line", async () => {
  const { project, folder } = await seaStudy();
  const rows = await moreLikeThis(project, { id: "farm-3", top: 9 });
  expect(subjectsOf(rows)).toEqual(["farm"]);
  expect(rows.map(({ id }) => id)).not.toContain("farm-3");
  const text = about("law", 40, 5);
  expect(subjectsOf(await moreLikeThis(project, { id: "farm-3", text, top: 10 }))).toEqual(["law"]);
  await expect(moreLikeThis(project, {})).rejects.toThrow("Name a book");
  writeFiles(folder, { "passage.txt": text });
  expect(subjectsOf(gleaner(folder, "-C", "project", "like", "--text-file", "passage.txt", "--top", 10).rows)).toEqual(["law"]);
  expect(subjectsOf(gleaner(folder, "find", "books", "--passage", text, "--top", 10).rows)).toEqual(["law"]);
  expect(countItems(project, {})).toBe(40);
});
