import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bookText } from "../../../test/books.fixture.ts";
import { gleaner, importedProject, writeFiles } from "../../../test/gleaner.fixture.ts";
import { describeItems, itemKey } from "../../catalogue/items.ts";
import { workOf } from "../../catalogue/works.ts";
import { importSources } from "../../import/import-sources.ts";
import {
  forgetEditionDecisions,
  joinEditions,
  listEditionDecisions,
  splitEditions,
} from "../../labels/decide-editions.ts";
import { seededRandom } from "../../learners/random.ts";
import { editionGroups, listEditions, otherEditions, worksOf } from "./editions.ts";
import { loneWords } from "./lone-words.ts";
import { misread, prose } from "./prose.fixture.ts";
import { haveSameOrder } from "./same-order.ts";
import { lettersOf, shareOfWording } from "./shared-wording.ts";

const NOTICE = prose(seededRandom(99), 80, "notice");

/** Twelve books on one subject, all with the same notice at both ends, and some relations of the first three. */
function shelf() {
  const random = seededRandom(1);
  const books = Array.from({ length: 12 }, () => prose(random, 5000));
  const texts = {
    ...Object.fromEntries(books.map((text, at) => [`book${at}`, misread(text, 0.05, random)])),
    reprint0: misread(books[0], 0.15, random),
    collected1: `${prose(random, 5000)} ${books[1]}`,
  };
  texts.copy2 = texts.book2;
  return Object.fromEntries(
    Object.entries(texts).map(([id, text]) => [
      `books/${id}.txt`,
      `${NOTICE} ${text} ${NOTICE.toUpperCase().slice(200)}`,
    ]),
  );
}

const groupsIn = async (project) => (await listEditions(project)).map(({ group, id }) => `${group} ${id}`);
const RELATED = ["1 book0", "1 reprint0", "2 book1", "2 collected1", "3 book2", "3 copy2"];

test("noisy reprints, copies and collected works are grouped; a subject or a notice in common is not enough", async () => {
  const { project, folder } = await importedProject(shelf(), { keepCopies: true });
  expect(await groupsIn(project)).toEqual(RELATED);
  const others = async (id) =>
    describeItems(project, await otherEditions(project, itemKey(project, id))).map((item) => item.id);
  expect([await others("reprint0"), await others("book2"), await others("book5")]).toEqual([["book0"], ["copy2"], []]);
  rmSync(join(folder, "books"), { recursive: true });
  expect(await groupsIn(project)).toEqual(RELATED);
});

test("it says why, and a collected edition is a work of its own", async () => {
  const random = seededRandom(3);
  const [tale, ...others] = Array.from({ length: 3 }, () => prose(random, 2000));
  const { project } = await importedProject({
    ...Object.fromEntries(Array.from({ length: 9 }, (_, at) => [`books/other${at}.txt`, prose(random, 2000)])),
    "books/tale.txt": tale,
    "books/reprint.txt": misread(tale, 0.1, random),
    "books/tales.txt": [tale, ...others].join(" "),
  });
  const rows = await listEditions(project);
  expect(rows.map(({ group, id, work }) => [group, id, work].join())).toEqual([
    "1,reprint,reprint",
    "1,tale,reprint",
    "1,tales,tales",
  ]);
  expect(rows[0].why).toMatch(/^100% of it is in tale, and 100% of tale is in it/);
  expect(rows[2].why).toMatch(/^3\d% of it is in (tale|reprint), and 100% of/);
});

test("an appendix in common, or the same names in the same order, makes no edition", async () => {
  const random = seededRandom(4);
  const appendix = prose(random, 1500);
  const retold = () => Array.from({ length: 200 }, (_, at) => `n${at}name ${prose(random, 15)}`).join(" ");
  const texts = {
    one: `${prose(random, 3000)} ${misread(appendix, 0.03, random)}`,
    other: `${prose(random, 2500)} ${appendix}`,
    ...{ told: retold(), retold: retold() },
  };
  const lone = Object.values(texts).map((text) => loneWords(Buffer.from(text)));
  expect([haveSameOrder(lone[0], lone[1]), haveSameOrder(lone[2], lone[3])]).toEqual([true, true]);
  const files = Object.entries(texts).map(([id, text]) => [`books/${id}.txt`, text]);
  expect(await groupsIn((await importedProject(Object.fromEntries(files))).project)).toEqual([]);
});

test("a split cuts a group where it is weakest, a join makes one work, and both can be taken back", async () => {
  const random = seededRandom(5);
  const [a, b, c] = Array.from({ length: 3 }, () => prose(random, 2000));
  const { project } = await importedProject({
    ...{ "books/a1.txt": a, "books/a2.txt": misread(a, 0.03, random), "books/c.txt": c },
    ...{ "books/b1.txt": b, "books/b2.txt": misread(b, 0.03, random) },
    "catalogue.csv": [
      "id,title,author",
      ...["a1", "a2", "b1", "b2"].map((id) => `${id},Poems on several occasions,Roe`),
    ].join("\n"),
  });
  const keys = (...ids) => ids.map((id) => itemKey(project, id));
  const together = ["1 a1", "1 a2", "1 b1", "1 b2"];
  expect(await groupsIn(project)).toEqual(together);
  await splitEditions(project, ["a1", "b1"], { annotator: "anna" });
  expect(await groupsIn(project)).toEqual(["1 a1", "1 a2", "2 b1", "2 b2"]);
  // Neither of these two is named in the decision.
  expect(new Set(await editionGroups(project, keys("a2", "b2"))).size).toBe(2);
  expect(await otherEditions(project, itemKey(project, "b2"))).toEqual(keys("b1"));

  expect(gleaner(project.folder, "editions", "join", "b1", "c", "--annotator", "ben").stderr).toContain(
    "apart from a1",
  );
  expect(await worksOf(project, keys("a2", "b2", "c"))).toEqual(["a2", "b2", "b2"]);
  expect((await listEditions(project)).at(-1).why).toBe("ben joined it with b1");
  expect(listEditionDecisions(project).map(({ decision, annotator }) => `${decision} ${annotator}`)).toEqual([
    "split anna",
    "joined ben",
  ]);
  expect(forgetEditionDecisions(project, ["b1"])).toBe(2);
  expect(await groupsIn(project)).toEqual(together);
  await splitEditions(project, ["a2"]);
  expect(await groupsIn(project)).toEqual(["1 a1", "1 b1", "1 b2"]);
  await expect(splitEditions(project, ["c"])).rejects.toThrow("c is in no group");
  expect(() => joinEditions(project, ["c", "c"])).toThrow("two different books");
});

test("long books, which are compared in several jobs, each get their own result", async () => {
  const files = ["a", "b"].flatMap((name, seed) => {
    const text = bookText(seed, { words: 260_000 });
    return [text, `${text} again`].map((own, at) => [`books/${name}${at}.txt`, own]);
  });
  expect(await groupsIn((await importedProject(Object.fromEntries(files))).project)).toEqual([
    "1 a0",
    "1 a1",
    "2 b0",
    "2 b1",
  ]);
});

test("a text that repeats itself is compared as quickly as any", () => {
  const letters = lettersOf(Buffer.from("and the ".repeat(250_000)));
  expect(shareOfWording(letters, letters)).toBeGreaterThan(0);
});

test("an edition that is imported later is found", async () => {
  const text = prose(seededRandom(1), 2000);
  const { project, folder } = await importedProject({ "books/first.txt": text });
  expect(await otherEditions(project, itemKey(project, "first"))).toEqual([]);
  writeFiles(folder, { "more/second.txt": misread(text, 0.02, seededRandom(2)) });
  await importSources(project, [join(folder, "more")]);
  expect(await otherEditions(project, itemKey(project, "first"))).toEqual([itemKey(project, "second")]);
});

test("volumes are grouped by their catalogue records", async () => {
  const catalogue = `id,title,author
book3,Reise nach dem Vorgebirge. Erster Theil,"Kolb, Peter"
book4,"Reiſe nach dem Vorgebirge, Band 2",Peter Kolb
book5,Reise nach dem Vorgebirge,Anna Roth`;
  const { project } = await importedProject({ ...shelf(), "catalogue.csv": catalogue }, { keepCopies: true });
  expect(await groupsIn(project)).toEqual([...RELATED, "4 book3", "4 book4"]);
  expect(await otherEditions(project, itemKey(project, "book3"))).toEqual([itemKey(project, "book4")]);
});

test.each([
  ["A sermon", "Mather, Cotton"],
  ["A voyage to the north", "Anonymous"],
  ["A voyage to the north", "[N.N.]"],
  ["A voyage to the north", null],
])("%s by %s names no particular work", (title, author) => {
  expect(workOf({ title, author })).toBeUndefined();
});
