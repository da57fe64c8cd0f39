import { cpSync, utimesSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { gleaner, importedProject, scratchFolder, scratchProject, writeFiles } from "../../test/gleaner.fixture.ts";
import { itemText } from "../content/item-text.ts";
import { search as searchItems } from "../labels/search.ts";
import { backUp } from "../project/rolling-backups.ts";
import { patternMatcher } from "../search/catalogue-search.ts";
import { importCollection } from "../tasks/import-collection.ts";
import { wordTest } from "../text/wildcards.ts";
import { listItems } from "./items.ts";
import { listRowsWithoutFile } from "./unmatched.ts";

const GERMAN =
  "Wir verließen die Stadt am frühen Morgen und ritten über das Gebirge, bis wir gegen Abend an die See kamen.";
const ENGLISH =
  "We left the town early in the morning and rode over the mountains, until we came to the sea toward evening.";
const LIBRARY = {
  "books/Z100.txt": GERMAN,
  "books/Z200.txt": `${GERMAN}\fZweyte Seite`,
  "books/Z300.txt": `${ENGLISH} Again.`,
  "books/stray.txt": ENGLISH,
  "catalogue.csv": `Systemnummer;Volltext;Haupttitel;Erscheinungsjahr;Sprache;Schlagworte;Ort
AC1;"http://library.example/ABO/%2BZ100;http://library.example/ABO/%2BZ200";Newe Reyßbeſchreibung;M.DC.XII.;;;Wien
AC2;http://library.example/view?id=z300;A Preis list of the West Indies;[ca. 1690];lat;Schiffahrt;Graz
AC3;;Verloren;1785-1787;;;Wien
`,
};
const ids = (rows) => rows.map(({ id }) => id);

test("files get their rows through links and lists of volumes, and the rest is listed", async () => {
  const { project } = await importedProject(LIBRARY);
  expect(listItems(project)).toMatchObject([
    { id: "Z100", title: "Newe Reyßbeſchreibung", year: 1612, language: "de", pages: 1 },
    { id: "Z200", title: "Newe Reyßbeſchreibung", pages: 2 },
    { id: "Z300", year: 1690, language: "la" },
    { id: "stray", title: null, language: "en" },
  ]);
  expect(ids(listItems(project, { without: "record" }))).toEqual(["stray"]);
  expect(listRowsWithoutFile(project)).toMatchObject([{ id: "AC3", year: 1785 }]);
  expect(await itemText(project, "Z200", { page: 2 })).toBe("Zweyte Seite");
  await expect(itemText(project, "Z201")).rejects.toThrow(/Did you mean "Z200"/);
});

test("items are filtered by language, year and any column", async () => {
  const { project } = await importedProject(LIBRARY);
  const listed = (filter) => ids(listItems(project, filter));
  expect(listed({ language: "German,la" })).toEqual(["Z100", "Z200", "Z300"]);
  expect(listed({ year: "1650-" })).toEqual(["Z300"]);
  expect(listed({ year: "1612", where: ["ort=w*"] })).toEqual(["Z100", "Z200"]);
  expect(listed({ where: ["Ort!=Wien"] })).toEqual(["Z300", "stray"]);
  expect(listed({ where: ["century=1600-1699", "Ort=' OR 1 --"] })).toEqual([]);
  expect(() => listed({ where: ["Orte=Wien"] })).toThrow(/Did you mean "Ort"/);
});

test("search matches whole words, wildcards and phrases in titles and subjects", async () => {
  const { folder, project } = await importedProject(LIBRARY);
  const found = (...patterns) => searchItems(project, patterns).map(({ id, matched }) => `${id} ${matched}`);
  expect(found("*reyß*")).toEqual(["Z100 Reyßbeſchreibung", "Z200 Reyßbeſchreibung"]);
  expect(found("*reis*", "*FAHRT")).toEqual(["Z300 Preis; Schiffahrt"]);
  expect(found("reis*")).toEqual([]);
  expect(found("west ind?es")).toEqual(["Z300 West Indies"]);
  expect(found("indies west", '" OR newe NEAR(')).toEqual([]);
  writeFiles(folder, { "catalogue.csv": "id,title\nZ300,Reise\n" });
  await importCollection(project, [], { catalogues: [join(folder, "catalogue.csv")] });
  expect(found("*reis*", "*reyß*")).toEqual(["Z300 Reise"]);
});

test("wildcards match what the plain translation to a regular expression does", () => {
  const text = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 8 });
  fc.assert(
    fc.property(text("ab1*?"), text("ab1"), (pattern, word) => {
      const plain = new RegExp(`^${pattern.replaceAll("?", ".").replaceAll("*", ".*")}$`);
      expect(wordTest([pattern])(word)).toBe(plain.test(word));
    }),
    { numRuns: 2000 },
  );
});

test("the index finds what reading every title would, over several blocks and imports", async () => {
  const words = (letters) =>
    fc
      .array(fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 4 }), {
        minLength: 1,
        maxLength: 3,
      })
      .map((some) => some.join(" "));
  const folder = scratchFolder();
  const project = scratchProject(folder);
  for (const [first, count] of [
    [0, 4200],
    [3900, 300],
  ]) {
    const rows = fc.sample(fc.tuple(words("abcÄſ"), words("abd")), { numRuns: count, seed: first });
    writeFiles(folder, {
      [`list-${first}.csv`]: `id,title,subjects\n${rows.map((row, at) => `n${first + at},${row}`).join("\n")}`,
    });
    const table = [join(folder, `list-${first}.csv`)];
    await importCollection(project, first === 0 ? table : [], { catalogues: first === 0 ? [] : table });
  }
  const items = listItems(project);
  expect(items).toHaveLength(4200);
  fc.assert(
    fc.property(fc.array(words("abs*?"), { minLength: 1, maxLength: 3 }), (patterns) => {
      const matches = patternMatcher(patterns);
      expect(ids(searchItems(project, patterns))).toEqual(ids(items.filter((item) => matches(item).length > 0)));
    }),
    { numRuns: 30 },
  );
});

test("only changed files are read again", async () => {
  const { folder, project } = await importedProject(LIBRARY);
  writeFiles(folder, { "books/stray.txt": GERMAN, "books/new.txt": ENGLISH });
  utimesSync(join(folder, "books/stray.txt"), 1e9, 1e9);
  expect(await importCollection(project, [join(folder, "books")])).toMatchObject({
    read: 2,
    unchanged: 3,
    newItems: 1,
  });
  expect(listItems(project).find(({ id }) => id === "stray").language).toBe("de");
});

test("a different file that claims an id gets a longer one, and the user is told", async () => {
  const { folder, project } = await importedProject(LIBRARY);
  writeFiles(folder, { "other/Z100.txt": ENGLISH });
  const notices = [];
  await importCollection(project, [join(folder, "other")], {}, { onNotice: (notice) => notices.push(notice) });
  expect(listItems(project).at(-1)).toMatchObject({ id: "other-Z100", title: null });
  expect(notices.join()).toContain("other-Z100");
  expect(await itemText(project, "Z100")).toBe(GERMAN);
});

test("rows without ids keep their items when the table is sorted", async () => {
  const folder = scratchFolder({ "list.csv": "title,year\nEins,1701\nZwei,1702\n" });
  const project = scratchProject(folder);
  await importCollection(project, [join(folder, "list.csv")]);
  const before = listItems(project);
  writeFiles(folder, { "list.csv": "title,year\nNull,1700\nZwei,1702\nEins,1701\n" });
  await importCollection(project, [join(folder, "list.csv")]);
  expect(listItems(project)).toMatchObject([...before, { title: "Null" }]);
});

test("empty and binary files are named and skipped, and the rest is kept", () => {
  const binary = Buffer.from(Array.from({ length: 4000 }, (_, at) => (at * 131) % 256));
  const folder = scratchFolder({
    "books/good.txt": ENGLISH,
    "books/empty.txt": "",
    "books/blank.txt": " \n",
    "books/blob.txt": binary,
  });
  gleaner(folder, "init", ".");
  const { status, stderr } = gleaner(folder, "import", "books");
  expect(status).toBe(1);
  for (const cause of [/empty\.txt: it is empty/, /blank\.txt: it holds no words/, /blob\.txt: it is binary/])
    expect(stderr).toMatch(cause);
  expect(ids(gleaner(folder, "items").rows)).toEqual(["good"]);
  expect(gleaner(folder, "unmatched", "skipped").rows).toHaveLength(3);
});

test("a filter follows a catalogue that changes, and tells empty cells from filled ones", async () => {
  const { folder, project } = await importedProject(LIBRARY);
  const listed = (...where) => ids(listItems(project, { where }));
  expect([listed("Ort="), listed("Ort!="), listed("title=*reyss*")]).toEqual([
    ["stray"],
    ["Z100", "Z200", "Z300"],
    ["Z100", "Z200"],
  ]);
  writeFiles(folder, { "more.csv": 'id,ORT,__proto__\nstray,"Linz\nund Graz",x\n' });
  await importCollection(project, [join(folder, "books")], { catalogues: [join(folder, "more.csv")] });
  expect([listed("ort=*graz"), listed("Ort="), listed("Ort=*")]).toEqual([["Z300", "stray"], [], listed()]);
});

test("searches and filters forget what a restored backup does not hold, even after a further import", async () => {
  const rows = Array.from({ length: 4100 }, (_, at) => `n${at},Alt`);
  const folder = scratchFolder({
    "list.csv": `id,title\n${rows.join("\n")}`,
    "later.csv": "id,title\nn1,Verloren",
    "last.csv": "id,title\nother,Neu",
  });
  const before = scratchProject(folder);
  await importCollection(before, [join(folder, "list.csv")]);
  const elsewhere = scratchFolder();
  backUp(before, join(elsewhere, "project"));
  await importCollection(before, [], { catalogues: [join(folder, "later.csv")] });
  expect(ids(searchItems(before, ["verloren"]))).toEqual(["n1"]);
  await before.close();
  cpSync(before.cacheFolder, join(elsewhere, "project", "cache"), { recursive: true });
  const restored = scratchProject(elsewhere);
  await importCollection(restored, [join(folder, "last.csv")]);
  expect([searchItems(restored, ["verloren"]), listItems(restored, { where: ["title=verloren"] })]).toEqual([[], []]);
});
