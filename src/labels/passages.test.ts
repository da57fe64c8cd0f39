import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { importedProject } from "../../test/gleaner.fixture.ts";
import {
  pagedBook,
  paragraphs,
  passageBooks,
  passageStudy,
  poemLines,
  poemText,
  wrapped,
} from "../../test/passages.fixture.ts";
import { itemText } from "../content/item-text.ts";
import { csvText } from "../formats/table/spreadsheet-text.ts";
import { removeItems } from "../import/remove-items.ts";
import { listRemoved, restoreItem } from "../import/restore-items.ts";
import { seededRandom } from "../learners/random.ts";
import { exportDownload, exportTable } from "../publishing/export/export.ts";
import { trainingSet } from "../ranking/training-set.ts";
import { anchorFinder, anchorOf } from "../text/passage-anchor.ts";
import { exportLabels, LABEL_COLUMNS } from "./files/export-labels.ts";
import { importLabels } from "./files/import-labels.ts";
import { addGenre, genreNamed } from "./genres.ts";
import { prepareGenre } from "./prepare-genre.ts";
import { addLabel } from "./record.ts";
import { awaitingVerdict, drawSample } from "./samples.ts";

const finds = async (project, verdicts = ["yes"], genre = "songs") =>
  (await exportTable(project, genre, { verdicts })).rows;
const POEM = poemText(0);

function labelFile(folder, content) {
  writeFileSync(join(folder, "labels.csv"), content);
  return join(folder, "labels.csv");
}

function misread(text, rate, seed = 1) {
  const random = seededRandom(seed);
  return text.replace(/[a-z]/g, (letter) => (random() < rate ? ["f", "", "rn"][Math.floor(3 * random())] : letter));
}

test("a passage is exported with its words, its book and its lines", async () => {
  const { project, books, mark } = await passageStudy();
  const lines = poemLines(books.b0, POEM);
  await mark("b0", lines, { note: "a song" });
  expect(await finds(project)).toMatchObject([
    {
      id: "b0",
      page: 3,
      first_line: lines.firstLine,
      last_page: 3,
      last_line: lines.lastLine,
      text: POEM,
      note: "a song",
    },
  ]);
  const printed = (await itemText(project, "b0", { page: 3 })).split("\n");
  expect(printed.slice(lines.firstLine - 1, lines.lastLine).join("\n")).toBe(POEM);
});

test("a passage may run over pages, and one undo takes all of it back", async () => {
  const { project, mark } = await passageStudy();
  const lines = { page: 2, firstLine: 5, lastPage: 4, lastLine: 2 };
  await mark("b5", lines);
  expect(await finds(project)).toMatchObject([{ page: 2, last_page: 4 }]);
  const left = () => drawSample(project, "songs", { size: 1000 }).filter(({ id }) => id === "b5");
  expect(
    left()
      .map(({ page }) => page)
      .sort(),
  ).toEqual([1, 5, 6]);
  await mark("b5", lines, { verdict: "withdrawn" });
  expect(await finds(project)).toEqual([]);
  expect(
    left()
      .map(({ page }) => page)
      .sort(),
  ).toEqual([2, 3, 4]);
});

test("of a passage's pages, only one that was drawn counts as drawn at random", async () => {
  const { project, mark } = await passageStudy({ b0: pagedBook(1) });
  const [{ page }] = drawSample(project, "songs", { size: 1 });
  await mark("b0", { page: 1, firstLine: 5, lastPage: 6, lastLine: 2 });
  const { examples } = trainingSet(project, genreNamed(project, "songs"));
  expect(examples.map(({ origin }) => origin)).toEqual(
    [1, 2, 3, 4, 5, 6].map((one) => (one === page ? "random" : "manual")),
  );
  expect(await finds(project)).toMatchObject([{ origin: "random" }]);
});

test("a no on one of its pages takes that page out of a passage, and adds no word to it", async () => {
  const { project, books, mark } = await passageStudy();
  await mark("b5", { page: 2, firstLine: 5, lastPage: 4, lastLine: 2 });
  addLabel(project, "songs", { id: "b5", page: 3, verdict: "no", annotator: "B" });
  const [, second, , fourth] = books.b5.split("\f").map((page) => page.trimEnd().split("\n"));
  expect(await finds(project)).toMatchObject([
    { page: 2, first_line: 5, last_page: 2, last_line: second.length, text: second.slice(4).join("\n") },
    { page: 4, first_line: 1, last_page: 4, last_line: 2, text: fourth.slice(0, 2).join("\n") },
  ]);
});

test("overlapping passages are one find with all their words, unless one only starts where the other ends", async () => {
  const { project, mark } = await passageStudy();
  await mark("b0", { page: 2, firstLine: 9, lastPage: 4, lastLine: 3 }, { annotator: "A" });
  await mark("b0", { page: 3, firstLine: 3, lastLine: 10 }, { annotator: "B" });
  await mark("b0", { page: 4, firstLine: 3, lastLine: 8 }, { annotator: "A" });
  const expected = [
    { page: 2, first_line: 9, last_page: 4, last_line: 3, annotators: expect.stringMatching(/A; B|B; A/) },
    { page: 4, first_line: 3, last_line: 8 },
  ];
  expect(await finds(project)).toMatchObject(expected);
  const units = trainingSet(project, genreNamed(project, "songs")).examples.map(({ unit }) => unit);
  expect((await exportTable(project, "songs", { units })).rows).toMatchObject(expected);
});

test("a yes against a no is a conflict, and an undo that names only the page finds the passage", async () => {
  const { project, mark } = await passageStudy();
  await mark("b0", { page: 3, firstLine: 2, lastLine: 9 }, { annotator: "A" });
  addLabel(project, "songs", { id: "b0", page: 3, verdict: "no", annotator: "C" });
  expect(await finds(project)).toEqual([]);
  expect((await finds(project, ["conflict"])).length).toBeGreaterThan(0);
  addLabel(project, "songs", { id: "b0", page: 3, verdict: "withdrawn", annotator: "A" });
  expect(await finds(project, ["conflict", "no"])).toMatchObject([{ verdict: "no" }]);
});

test("a sheet that mixes genres is refused until one is chosen", async () => {
  const { project, folder } = await passageStudy();
  const file = labelFile(folder, "id,genre,label,page\nb0,song,yes,3\nb1,letter,yes,2\n");
  await expect(importLabels(project, "songs", file)).rejects.toThrow(/--from-genre "song"/);
  expect(await importLabels(project, "songs", file, { fromGenre: "song" })).toMatchObject({ added: 1 });
});

test("a label file marks passages by lines, and names every faulty row", async () => {
  const { project, folder, books } = await passageStudy();
  const line = books.flow.split("\n").indexOf(poemText(1).split("\n")[0]) + 1;
  const last = line + poemText(1).split("\n").length - 1;
  const header = "ID;Label;Page;First line;Last line\n";
  await importLabels(project, "songs", labelFile(folder, `${header}flow;yes;;${line};${last}\nb7;no;2;;\n`));
  expect(await finds(project)).toMatchObject([{ id: "flow", text: poemText(1) }]);
  expect(await finds(project, ["no"])).toMatchObject([{ id: "b7", page: 2 }]);
  const faulty = `${header}b0;yes;9;1;2\nb0;yes;1;1;900\nb0;yes;1;5;2\nb0;yes;1;5;\nb0;no;9;;\nb0;no;;;\nb0;yes;;2;4\n`;
  await expect(importLabels(project, "songs", labelFile(folder, faulty))).rejects.toThrow(
    /row 2: .*no page 9.*row 3: .*no line 900.*row 4: .*ends before.*row 5: .*both first_line.*row 6: .*no page 9.*row 7: .*Say which.*row 8: .*pages of its own/s,
  );
});

test("passages and judged pages stay on their words when pages are added and letters corrected", async () => {
  const { project, books, mark, correct, notices } = await passageStudy();
  await mark("b0", poemLines(books.b0, POEM));
  addLabel(project, "songs", { id: "b0", page: 5, verdict: "no" });
  const [{ text: rejected }] = await finds(project, ["no"]);
  const reset = books.b0.replace(POEM, `A SONG.\n${POEM.replace("e", "é")}`);
  await correct({ b0: `A title page\f${reset}` });
  expect(await finds(project)).toMatchObject([{ page: 4, text: POEM.replace("e", "é") }]);
  expect(await finds(project, ["no"])).toMatchObject([{ page: 6, text: rejected }]);
  expect(notices.join()).not.toMatch(/lacks/);
});

test("a passage in a text without breaks stays on its words when the text is divided anew", async () => {
  const { project, books, mark, correct } = await passageStudy();
  const firstLine = books.flow.split("\n").indexOf(poemText(1).split("\n")[0]) + 1;
  await mark("flow", { firstLine, lastLine: firstLine + poemText(1).split("\n").length - 1 });
  const [before] = await finds(project);
  await correct({ flow: `${paragraphs(5, 8).join("\n\n")}\n\n${books.flow}`.replaceAll("\n", "\r\n") });
  const [after] = await finds(project);
  expect(after.text).toBe(poemText(1));
  expect(after.page).toBeGreaterThan(before.page);
});

test("a passage whose words are gone is set aside, and counts again when they are back", async () => {
  const { project, books, mark, correct, notices } = await passageStudy();
  await mark("b0", poemLines(books.b0, POEM));
  await correct({ b0: pagedBook(1) });
  expect(await finds(project)).toEqual([]);
  expect(notices.join()).toMatch(/b0 lacks the words of 1 marked passage/);
  expect(listRemoved(project)).toMatchObject([{ labels: 1 }]);
  expect(exportLabels(project, "songs")).toHaveLength(1);
  await correct({ b0: books.b0 });
  expect(await finds(project)).toMatchObject([{ page: 3, text: POEM }]);
});

test("labels and samples reach a colleague whose copy is another version, or comes later", async () => {
  const ours = await passageStudy();
  for (const at of [0, 1, 2])
    await ours.mark(`b${at}`, poemLines(ours.books[`b${at}`], poemText(at)), { annotator: "A" });
  for (const id of ["b0", "b1", "b2"]) addLabel(ours.project, "songs", { id, page: 5, verdict: "no", annotator: "A" });
  await ours.project.backgroundWorkDone();
  drawSample(ours.project, "songs", { size: 3, where: ["id=b7"] });
  const file = labelFile(ours.folder, csvText(exportLabels(ours.project, "songs"), LABEL_COLUMNS));
  const { b2, ...others } = passageBooks();
  const theirs = await passageStudy({ ...others, b1: `A title page\f${others.b1}` });
  expect(await importLabels(theirs.project, "songs", file)).toMatchObject({ added: 6, waiting: 2 });
  await theirs.correct({ b2 });
  expect((await finds(theirs.project)).map(({ id, page, text }) => [id, page, text])).toEqual([
    ["b0", 3, poemText(0)],
    ["b1", 4, poemText(1)],
    ["b2", 3, poemText(2)],
  ]);
  expect((await finds(theirs.project, ["no"])).map(({ page }) => page)).toEqual([5, 6, 5]);
  expect(awaitingVerdict(theirs.project, "songs")).toEqual(awaitingVerdict(ours.project, "songs"));
  expect(await importLabels(theirs.project, "songs", file)).toMatchObject({ added: 0 });
  const back = labelFile(theirs.folder, csvText(exportLabels(theirs.project, "songs"), LABEL_COLUMNS));
  expect(await importLabels(ours.project, "songs", back)).toMatchObject({ added: 0 });
});

test("the passages of a removed book can be given to another version of it, and taken back", async () => {
  const books = passageBooks();
  const { project, mark } = await passageStudy({ ...books, again: `Preface\f${misread(books.b0, 0.05)}` });
  await mark("b0", poemLines(books.b0, POEM));
  removeItems(project, ["b0"]);
  await restoreItem(project, "b0", { as: "again" });
  expect(await finds(project)).toMatchObject([
    { id: "again", page: 4, first_line: poemLines(books.b0, POEM).firstLine },
  ]);
  await restoreItem(project, "b0");
  expect(await finds(project)).toMatchObject([{ id: "b0", text: POEM }]);
});

test("in a genre of whole books, a passage goes with partly, and only it is exported", async () => {
  const { project, books, mark } = await passageStudy();
  addGenre(project, "books");
  const lines = poemLines(books.b0, POEM);
  await expect(mark("b0", lines, { verdict: "no" }, "books")).rejects.toThrow(/only with partly/);
  await mark("b0", lines, { verdict: "partly" }, "books");
  const [{ marked }] = trainingSet(project, genreNamed(project, "books")).examples;
  expect(marked.map(({ firstPage, start, end }) => books.b0.split("\f")[firstPage - 1].slice(start, end))).toEqual([
    POEM,
  ]);
  expect(await finds(project, ["partly"], "books")).toMatchObject([
    { id: "b0", passages: `Page 3, lines ${lines.firstLine} to ${lines.lastLine}` },
  ]);
});

test("the W3C selectors quote and count the text as it is printed", async () => {
  const tei = `<TEI><text><body><p>𝔄 first page.</p><pb/><pb/><p>Before.</p><l>One line,</l><pb/><l>and another.</l><p>After.</p></body></text></TEI>`;
  const { project, mark, books } = await passageStudy({ b0: `𝔄${passageBooks().b0}`, tei });
  await mark("b0", poemLines(books.b0, POEM));
  await mark("tei", { page: 2, firstLine: 3, lastPage: 3, lastLine: 1 });
  const chunks = [];
  for await (const chunk of (await exportDownload(project, "songs", { format: "annotations" })).body)
    chunks.push(chunk);
  const { items } = JSON.parse(Buffer.concat(chunks).toString());
  for (const [at, [id, words]] of [
    ["b0", POEM],
    ["tei", "One line,\fand another."],
  ].entries()) {
    const [quote, { start, end }] = items[at].target.selector;
    const text = await itemText(project, id);
    expect([quote.exact, [...text].slice(start, end).join("")]).toEqual([words, words]);
    expect(text).toContain(quote.prefix + quote.exact + quote.suffix);
  }
});

test("no sample is drawn from texts that have not been divided yet", async () => {
  const { project } = await importedProject({ "books/a.txt": pagedBook(1) });
  addGenre(project, "songs", { byPassage: true });
  expect(() => drawSample(project, "songs", { size: 9 })).toThrow(/prepareGenre/);
  await prepareGenre(project, "songs");
  expect(drawSample(project, "songs", { size: 9 })).toHaveLength(6);
});

test("an anchor finds its passage through misread letters and new line ends, and nothing once it is cut out", () => {
  const all = paragraphs(9, 30);
  const text = all.join("\n");
  fc.assert(
    fc.property(fc.nat(25), fc.integer({ min: 1, max: 4 }), fc.nat(), (first, count, seed) => {
      const start = all.slice(0, first).reduce((sum, { length }) => sum + length + 1, 0);
      const anchor = anchorOf(
        text,
        start,
        start + all.slice(first, first + count).join("\n").length,
        start / text.length,
      );
      const read = all.map((paragraph, at) => wrapped(misread(paragraph, 0.08, seed + at)));
      const found = anchorFinder(read.join("\n"))(anchor);
      expect(read.join("\n").slice(found.start, found.end)).toBe(read.slice(first, first + count).join("\n"));
      expect(anchorFinder(all.toSpliced(first, count).join("\n"))(anchor)).toBeUndefined();
    }),
    { numRuns: 25 },
  );
});

test("a refrain is told from its repeats", () => {
  const text = paragraphs(3, 5).join("\nHey nonny no!\n");
  const start = text.lastIndexOf("Hey");
  const found = anchorFinder(`Title\n${text}`)(anchorOf(text, start, start + 13, start / text.length));
  expect(found).toEqual({ start: start + 6, end: start + 19 });
});
