import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { importedProject, writeFiles } from "../../../test/gleaner.fixture.ts";
import { describeItems, itemKey } from "../../catalogue/items.ts";
import { workOf } from "../../catalogue/works.ts";
import { importSources } from "../../import/import-sources.ts";
import { seededRandom } from "../../learners/random.ts";
import { listEditions, otherEditions } from "./editions.ts";
import { misread, prose } from "./prose.fixture.ts";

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
