import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { writeBooks } from "../../../demo/books.ts";
import { bookText } from "../../../test/books.fixture.ts";
import { gleaner, writeFiles } from "../../../test/gleaner.fixture.ts";
import { study } from "../../../test/handling.fixture.ts";
import { agreement } from "../../evaluation/agreement.ts";
import { discoveryTable } from "../../evaluation/discovery-table.ts";
import { recall } from "../../evaluation/recall.ts";
import { csvText } from "../../formats/table/spreadsheet-text.ts";
import { rank } from "../../ranking/rank.ts";
import { storeChanges } from "../../review/given-verdicts.ts";
import { listAnnotators, renameAnnotator, undoRenaming } from "../annotators.ts";
import { addGenre, editGenre, genreNamed, listGenres, removeGenre, restoreGenre, revertGenre } from "../genres.ts";
import { awaitingVerdict, drawSample } from "../samples.ts";
import { search } from "../search.ts";
import { listBatches, takeBackBatch } from "./batches.ts";
import { exportLabels, LABEL_COLUMNS } from "./export-labels.ts";

const IDS = [..."abcdefghijkl"];
const FILES = {
  ...Object.fromEntries(
    IDS.map((id, at) => [`books/${id}.txt`, bookText(at, { words: 60 }).replace(/(\S+ \S+) /g, "$1\f")]),
  ),
  "catalogue.csv": `id,title,year\n${IDS.map((id, at) => `${id},${at < 3 ? "Reise" : "Predigt"},1700`).join("\n")}`,
};

async function library(files = FILES) {
  const made = study(files);
  await made.load(["books"], ["catalogue.csv"]);
  return made;
}

test.each([
  [FILES["catalogue.csv"], /lists 12 of the 12 items, like a catalogue.*--all-yes/],
  ["id,title,Reise?\na,Reise,x\nb,Reise,\n", /Reise\? may hold verdicts.*--label-column "Reise\?"/],
  ["id,x\na,x\nb,\n", /x may hold verdicts/],
  ["id,checked by\na,Ort\nb,\n", /checked by may hold verdicts/],
  ["id,label\na,x\nb,\n", /holds ticks.*--label-column/],
  ["id,verse\na,yes\nb,no\n", /verse may hold verdicts/],
  ["id,label,pages\na,yes,12\nb,no,7\n", /--page-range-column pages, or --ignore-column pages/],
  ["id,label,travel\na,yes,no\n", /columns label and travel hold different verdicts/],
  ["id,title,label\na,Predigt,yes\n", /title is that of l, not of a/],
  ["id,label,page_range\na,yes,400-500\n", /a has 30 pages/],
])("the doubtful file %j is refused, with the way to settle it", async (text, cause) => {
  const { importText, verdicts } = await library();
  await expect(importText(text)).rejects.toThrow(cause);
  expect(verdicts()).toEqual({});
});

test.each([
  ["id,title,Reise?\na,Reise,x\nb,Reise,\n", { labelColumn: "reise?" }, ["a yes"]],
  ["id,shelf\na,4\nb,5\n", { allYes: true }, ["a yes", "b yes"]],
  ["id,label,pages\na,partly,3–9\nb,no,\n", {}, ["a partly 3-9", "b no"]],
  ["id,label,pages\na,yes,30\nb,no,30\n", {}, ["a yes", "b no"]],
  ["id,label,pages\na,yes,12\n", { pageRangeColumn: "pages" }, ["a yes 12"]],
  ["id,label,pages\na,yes,12\nb,no,7\n", { ignoreColumns: ["Pages"] }, ["a yes", "b no"]],
])("%j with %j gives %j", async (text, options, labels) => {
  const { project, importText } = await library();
  await importText(text, options);
  expect(
    exportLabels(project, "travel").map(({ id, label, page_range }) => `${id} ${label} ${page_range ?? ""}`.trim()),
  ).toEqual(labels);
});

test("every worksheet with verdicts is read, and the others are named", async () => {
  const { project, folder, importText, verdicts, notices } = await library();
  addGenre(project, "sermon");
  const sheets = {
    Monday: "id,label a,yes",
    Notes: "id,title c,Reise",
    Tuesday: "label,id no,b",
    Sermon: "id,label d,yes",
  };
  const workbook = Object.entries(sheets).map(([sheet, rows]) => ({
    sheet,
    data: rows.split(" ").map((row) => row.split(",")),
  }));
  await writeWorkbook(workbook).toFile(join(folder, "all.xlsx"));
  await importText(readFileSync(join(folder, "all.xlsx")));
  expect([verdicts(), notices.join()]).toEqual([
    { a: "yes", b: "no" },
    expect.stringMatching(/worksheet Sermon.*worksheet Notes/),
  ]);
});

test("an import reports what it changes, overrules only when allowed, and can be taken back and made again", async () => {
  const { project, folder, label, verdicts } = await library();
  label("a", "yes");
  writeFiles(folder, { "sheet.csv": "id,label\na,no\nb,yes\nc,no\n" });
  const run = (...words) => gleaner(folder, "-C", "project", "labels", ...words);
  expect(run("import", "travel", "sheet.csv")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/overrule 1 verdict \(a from yes to no\).*--overrule/),
  });
  expect(run("import", "travel", "sheet.csv", "--preview").stderr).toMatch(
    /would add 3 labels \(1 yes, 2 no\). 1 verdict would change/,
  );
  expect([verdicts(), listBatches(project, "travel")]).toEqual([{ a: "yes" }, []]);
  for (let round = 0; round < 2; round++) {
    expect(run("import", "travel", "sheet.csv", "--overrule").stderr).toMatch(/Added 3 labels/);
    expect(verdicts()).toEqual({ a: "no", b: "yes", c: "no" });
    expect(run("undo", "travel").stderr).toMatch(/Took back the 3 labels.*a from no to yes/);
    expect(verdicts()).toEqual({ a: "yes" });
  }
  expect(run("undo", "travel", "1").stderr).toMatch(/taken back already/);
});

test.each([false, true])("another genre's export is refused (format 1: %s)", async (asFormat1) => {
  const made = await library();
  addGenre(made.project, "sermon");
  made.label("a", "yes");
  made.label("a", "no", { genre: "sermon", annotator: "B" });
  await expect(made.merge(made, { from: "sermon", asFormat1 })).rejects.toThrow(
    /genre sermon, not of travel.*--from-genre "sermon"/,
  );
  await made.merge(made, { from: "sermon", asFormat1, fromGenre: "sermon" });
  expect(made.verdicts()).toEqual({ a: "conflict" });
  takeBackBatch(made.project, "travel");
  expect([made.verdicts(), made.verdicts("sermon")]).toEqual([{ a: "yes" }, { a: "no" }]);
});

test("a file that disputes most finds is not taken unasked, whoever it is by", async () => {
  const { label, importText } = await library();
  for (const id of IDS) label(id, "yes");
  await expect(importText(`id,label\n${IDS.map((id) => `${id},no`).join("\n")}`, { annotator: "B" })).rejects.toThrow(
    /overrule 12/,
  );
  expect(await importText("id,label\na,no\n", { annotator: "B" })).toMatchObject({
    changed: [{ id: "a", from: "yes", to: "conflict" }],
  });
});

test("a verdict changed by hand in an exported file is a new one", async () => {
  const { project, label, importText, verdicts } = await library();
  label("a", "yes");
  const edited = csvText(exportLabels(project, "travel"), LABEL_COLUMNS).replace("a,yes", "a,no");
  await expect(importText(edited)).rejects.toThrow(/overrule 1/);
  expect([(await importText(edited, { overrule: true })).added, (await importText(edited)).added, verdicts()]).toEqual([
    1,
    0,
    { a: "no" },
  ]);
});

test.each([undefined, "A"])(
  "an undo on one laptop withdraws that laptop's verdict (annotator %s)",
  async (annotator) => {
    const [one, other] = [await library(), await library()];
    one.label("a", "no", { annotator });
    other.label("a", "yes", { annotator });
    one.label("a", "withdrawn", { annotator });
    await one.merge(other);
    await other.merge(one);
    expect([one.verdicts(), other.verdicts()]).toEqual([{ a: "yes" }, { a: "yes" }]);
  },
);

test("an undo passes over an imported label and a colleague's joint decision", async () => {
  const { label, importText, verdicts } = await library();
  const own = label("a", "no", { token: "t" });
  await importText("id,label\na,yes\n", { overrule: true });
  expect(label("a", "withdrawn").withdraws).toBe(own.id);
  label("b", "no", { joint: true, annotator: "A" });
  label("b", "yes", { joint: true, annotator: "B" });
  label("b", "withdrawn", { joint: true, annotator: "A" });
  expect(verdicts()).toEqual({ a: "yes", b: "yes" });
  expect(() => label("b", "withdrawn", { joint: true, annotator: "A" })).toThrow(/A has no joint decision/);
});

test("two people with one login name are two annotators, until one is renamed as the other", async () => {
  const [one, other] = [await library(), await library()];
  one.label("a", "yes");
  await other.merge(one);
  other.label("a", "no");
  await one.merge(other);
  expect([one.verdicts(), other.verdicts()]).toEqual([{ a: "conflict" }, { a: "conflict" }]);
  expect(agreement(one.project, "travel")).toMatchObject([{ items: 1, agreed: 0 }]);
  const [first, second] = listAnnotators(one.project).map(({ name }) => name);
  renameAnnotator(one.project, first, "A");
  const [, left] = listAnnotators(one.project).map(({ name }) => name);
  expect(second.startsWith(left)).toBe(true);
  expect(() => renameAnnotator(one.project, left, "A")).toThrow(/--join/);
  renameAnnotator(one.project, left, "A", { join: true });
  await other.merge(one);
  expect([other.verdicts(), listAnnotators(other.project)]).toEqual([{ a: "no" }, [{ name: "A", labels: 2 }]]);
  undoRenaming(one.project);
  await other.merge(one);
  expect(other.verdicts()).toEqual({ a: "conflict" });
});

test("labels on books that a project lacks wait for them, and are passed on", async () => {
  const [full, part, third] = [await library(), study(FILES), await library()];
  await part.load(["books/a.txt"]);
  full.label("a", "yes");
  full.label("b", "no");
  expect(await part.merge(full)).toMatchObject({ added: 2, waiting: 1 });
  await third.merge(part);
  expect([part.verdicts(), third.verdicts()]).toEqual([{ a: "yes" }, { a: "yes", b: "no" }]);
  await part.load(["books"]);
  expect(part.verdicts()).toEqual({ a: "yes", b: "no" });
});

test("a ranking or search gets the credit only for what it listed, in its genre, before the verdict", async () => {
  const { project, label, importText } = await library();
  addGenre(project, "sermon");
  const originOf = (id, genre = "travel") => exportLabels(project, genre).find((row) => row.id === id).origin;
  search(project, ["reise"], { genre: "travel", limit: 2 });
  expect(
    [label("a", "yes"), label("c", "yes"), label("b", "no", { genre: "sermon" })].map(({ origin }) => origin),
  ).toEqual(["search", "manual", "manual"]);
  await importText("id,label\na,no\nl,yes\n", { genre: "sermon" });
  expect(originOf("a", "sermon")).toBe("import");
  const [old, lookedUp, read] = (await rank(project, "travel", { top: 3 })).map(({ id }) => id);
  await importText(`rank,id,label,time\n1,${old},no,2019-05-01\n`);
  storeChanges(project, genreNamed(project, "travel"), "A", {
    verdicts: [{ token: "1", id: lookedUp, verdict: "yes" }],
  });
  label(read, "no");
  expect([old, lookedUp, read].map((id) => originOf(id))).toEqual(["import", "manual", "model"]);
});

test("samples travel with the labels, so every project gives the same figures", async () => {
  const [one, other] = [study({}), study({})];
  const truth = new Map(writeBooks(one.folder, { count: 90 }).map(({ id, label }) => [id, label]));
  writeBooks(other.folder, { count: 90 });
  await one.load(["books"], ["catalogue.csv"]);
  await other.load(
    [...truth.keys()].reverse().map((id) => `books/${id}.txt`),
    ["catalogue.csv"],
  );
  const judge = (made, rows) => rows.map(({ id }) => made.label(id, truth.get(id)));
  judge(
    one,
    [...truth]
      .filter(([, label]) => label === "yes")
      .slice(0, 3)
      .map(([id]) => ({ id })),
  );
  judge(one, drawSample(one.project, "travel", { by: "century", size: 6 }));
  judge(other, drawSample(other.project, "travel", { year: "1700-", size: 9, seed: 5 }).slice(0, 8));
  await one.merge(other);
  judge(one, (await recall(one.project, "travel", { size: 20 })).awaiting);
  const figures = async ({ project }) => [
    discoveryTable(project, "travel"),
    await recall(project, "travel"),
    awaitingVerdict(project, "travel"),
  ];
  const before = await figures(one);
  expect(before[1].figures).toBeDefined();
  for (const [into, from] of [
    [other, one],
    [one, other],
    [other, one],
  ])
    await into.merge(from);
  expect([await figures(one), await figures(other)]).toEqual([before, before]);
  takeBackBatch(other.project, "travel");
  expect(discoveryTable(other.project, "travel")).toMatchObject([{ reviewed: 8, chance_read: 8 }]);
});

test("a verdict given again keeps its range and note, and a range must lie in the book", async () => {
  const { label, importText, project } = await library();
  label("a", "partly", { pageRange: "3-9" });
  expect(label("a", "partly", { note: "a diary" })).toMatchObject({ pageRange: "3-9" });
  await importText("id,label,note\na,partly,two diaries\n");
  expect(exportLabels(project, "travel").at(-1)).toMatchObject({ page_range: "3-9", note: "two diaries" });
  expect(label("a", "partly", { pageRange: "all" })).toMatchObject({ pageRange: null, note: "two diaries" });
  expect(() => label("a", "partly", { pageRange: "400-500" })).toThrow(/a has 30 pages/);
});

test("a genre can be renamed, redefined and removed, and each taken back", async () => {
  const [one, other] = [await library(), await library()];
  const { project } = one;
  one.label("a", "yes");
  await other.merge(one);
  editGenre(project, "travel", { name: "journeys", definition: "Real ones." });
  other.label("b", "no");
  await one.merge(other, { genre: "journeys" });
  await other.merge(one, { from: "journeys" });
  expect(revertGenre(project, "journeys")).toMatchObject({ name: "travel", definition: "" });
  expect(removeGenre(project, "travel").labels).toBe(2);
  expect(() => one.label("a", "no")).toThrow(/gleaner genre restore travel/);
  addGenre(project, "Travel");
  restoreGenre(project, "travel~1");
  expect([listGenres(project).length, one.verdicts(), one.verdicts("travel~1")]).toEqual([
    2,
    {},
    { a: "yes", b: "no" },
  ]);
});

test("a changed or copied row of an export means the same in a project that has not seen the original", async () => {
  const [source, one, other] = [await library(), await library(), await library()];
  source.label("a", "yes", { annotator: "A" });
  const original = csvText(exportLabels(source.project, "travel"), LABEL_COLUMNS);
  const edited = `${original.replace("\na,yes", "\na,no")}${original.split("\n")[1].replace(/^a/, "d")}`;
  for (const file of [edited, original]) await one.importText(file);
  for (const file of [original, edited]) await other.importText(file, { overrule: true });
  await one.merge(other);
  await other.merge(one);
  expect([one.verdicts(), other.verdicts(), (await one.merge(other)).added]).toEqual([
    { a: "no", d: "yes" },
    { a: "no", d: "yes" },
    0,
  ]);
});
