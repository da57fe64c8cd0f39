import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import "@citation-js/plugin-bibtex";
import "@citation-js/plugin-ris";
import { Cite } from "@citation-js/core";
import fc from "fast-check";
import Papa from "papaparse";
import readExcelFile from "read-excel-file/node";
import { expect, test } from "vitest";
import yauzl from "yauzl";
import { gleaner, importedProject } from "../../../test/gleaner.fixture.ts";
import { addGenre } from "../../labels/genres.ts";
import { addLabel } from "../../labels/record.ts";
import { fileStem } from "../names.ts";
import { exportDownload, exportGenre } from "./export.ts";

const LONG_ID = "990012345670203338";
const FORMULA = '=HYPERLINK("x") & 100% {of} the \\world_#1 ~ $5';
const VOYAGE = "We sailed from the harbour to the island, and the voyage along the coast took many days. ";
const SERMON = "The grace of the Lord be with the sinner, whose soul shall find mercy and salvation. ";

async function travelProject() {
  const catalogue = Papa.unparse([
    ["id", "title", "author", "year", "link", "Ort", "note"],
    [
      LONG_ID,
      FORMULA,
      "Cook, James, 1728-1779; Society of Trade and Arts",
      1777,
      "https://example.org/a_b?c=1%20d",
      "Wien",
      "torn",
    ],
    ["history", "Geſchichte der Reiſen\nER  - \nAU  - Nobody", "Müller, Anna", 1690, "", "Graz", ""],
    ["sermon", "A sermon", "", 1700, "", "", ""],
    ["disputed", "Letters", "", 1710, "", "", ""],
    ["unread-voyage", "A voyage", "", 1720, "", "", ""],
    ["unread-sermon", "Another sermon", "", 1730, "", "", ""],
  ]);
  const { folder, project } = await importedProject({
    "catalogue.csv": catalogue,
    [`books/${LONG_ID}.txt`]: VOYAGE.repeat(9),
    "books/history.txt": `Kings and wars\f${VOYAGE}\fAshore at last\fMore kings`,
    "books/sermon.txt": SERMON.repeat(9),
    "books/disputed.txt": SERMON + VOYAGE,
    "books/unread-voyage.txt": VOYAGE.repeat(7),
    "books/unread-sermon.txt": SERMON.repeat(7),
  });
  addGenre(project, "travel");
  const label = (id, verdict, annotator, more = {}) => addLabel(project, "travel", { id, verdict, annotator, ...more });
  label(LONG_ID, "yes", "A", { origin: "model", model: "default", rank: 7, round: 2, note: "sure" });
  label(LONG_ID, "yes", "B");
  label("history", "partly", "A", { origin: "search", pageRange: "2-3" });
  label("sermon", "no", "A");
  label("disputed", "yes", "A");
  label("disputed", "no", "B");
  const bytes = async (format, options = {}) =>
    buffer((await exportDownload(project, "travel", { format, ...options })).body);
  const rows = async (options) => parseCsv(await bytes("csv", options));
  return { folder, project, label, bytes, rows };
}

const parseCsv = (bytes) => Papa.parse(String(bytes), { header: true, skipEmptyLines: true }).data;

test("CSV gives each find's verdict, annotators, provenance and link, and no formula", async () => {
  const { rows, label } = await travelProject();
  expect(await rows({ columns: ["Ort", "note"] })).toMatchObject([
    {
      ...{ id: LONG_ID, title: `'${FORMULA}`, link: "https://example.org/a_b?c=1%20d", verdict: "yes", note: "sure" },
      ...{ annotators: "A; B", origin: "model", model: "default", rank: "7", Ort: "Wien", catalogue_note: "torn" },
    },
    { id: "history", verdict: "partly", page_range: "2-3", origin: "search" },
  ]);
  expect(await rows({ verdicts: ["no", "conflict"] })).toMatchObject([{ verdict: "conflict" }, { verdict: "no" }]);
  expect(await rows({ year: "-1699" })).toMatchObject([{ id: "history" }]);
  label("history", "withdrawn", "A");
  expect(await rows()).toMatchObject([{ id: LONG_ID }]);
});

test("unreviewed finds come last, marked as such", async () => {
  const { rows, bytes } = await travelProject();
  const last = { id: "unread-voyage", verdict: "unreviewed", annotators: "", origin: "model", rank: "1" };
  expect(await rows({ unreviewed: 1 })).toMatchObject([{ verdict: "yes" }, { verdict: "partly" }, last]);
  expect((await rows({ unreviewed: true })).map(({ id }) => id)).not.toContain("unread-sermon");
  expect(String(await bytes("ris", { unreviewed: 1 }))).toContain("KW  - travel: unreviewed");
});

test("xlsx and JSON Lines keep long ids and formulas as text", async () => {
  const { bytes, label } = await travelProject();
  const [{ data }] = await readExcelFile(await bytes("xlsx"));
  const first = Object.fromEntries(data[0].map((heading, at) => [heading, data[1][at]]));
  expect(first).toMatchObject({ id: LONG_ID, title: FORMULA, year: 1777, annotators: "A; B" });
  // jsonlines.org asks for UTF-8 with no byte order mark, and one value on each line. Some readers end lines at more.
  label("history", "partly", "A", { note: "one\u2028two\x85three\nfour" });
  const lines = String(await bytes("jsonl")).split(/[\n\r\v\f\x85\u2028\u2029]/);
  expect([lines.pop(), lines[0][0], JSON.parse(lines[1]).note]).toEqual(["", "{", "one\u2028two\x85three\nfour"]);
  expect(JSON.parse(lines[0])).toMatchObject({ id: LONG_ID, title: FORMULA, year: 1777, annotators: ["A", "B"] });
  expect([data.length, lines.length]).toEqual([3, 2]);
});

test.each(["ris", "csl-json", "bibtex"])("Citation.js reads %s back", async (format) => {
  const { bytes } = await travelProject();
  // Citation.js lacks the one spelling of a tilde that Zotero reads.
  const text = String(await bytes(format)).replace("\\~{}", "\\textasciitilde{}");
  const [voyage, history, ...rest] = new Cite(format === "csl-json" ? JSON.parse(text) : text).data;
  const plain = (title) => title.replace(/<\/?span[^>]*>/g, "");
  expect(rest).toEqual([]);
  expect(plain(voyage.title)).toBe(FORMULA);
  expect(plain(history.title)).toBe("Geſchichte der Reiſen ER - AU - Nobody");
  expect(voyage).toMatchObject({
    type: "book",
    "publisher-place": "Wien",
    URL: "https://example.org/a_b?c=1%20d",
    issued: { "date-parts": [[1777]] },
  });
  expect(voyage.author[0]).toMatchObject({ family: "Cook", given: "James" });
  expect(voyage.author.slice(1).map((name) => name.literal ?? name.family)).toEqual(["Society of Trade and Arts"]);
  expect(voyage.note ?? voyage.annote).toContain(
    "Verdict on travel: yes (A; B). Found by the model default at rank 7.",
  );
});

test("a folder of texts holds the wanted pages, and its zip holds the same", async () => {
  const { folder, project, bytes } = await travelProject();
  const out = join(folder, "corpus");
  await exportGenre(project, "travel", out, { format: "texts" });
  const files = Object.fromEntries(readdirSync(out).map((name) => [name, readFileSync(join(out, name), "utf8")]));
  expect(parseCsv(files["metadata.csv"]).map(({ file }) => files[file])).toEqual([
    VOYAGE.repeat(9),
    `${VOYAGE}\fAshore at last`,
  ]);
  const zip = await yauzl.fromBufferPromise(await bytes("texts"));
  const unzipped = {};
  for await (const entry of zip.eachEntry()) {
    unzipped[entry.fileName.replace("travel-texts/", "")] = String(
      await buffer(await zip.openReadStreamPromise(entry)),
    );
  }
  expect(unzipped).toEqual(files);
  await expect(exportGenre(project, "travel", out, { format: "texts" })).rejects.toThrow("is in use");
  await exportGenre(project, "travel", `${out}.ZIP`);
  expect((await yauzl.fromBufferPromise(readFileSync(`${out}.ZIP`))).entryCount).toBe(3);
});

test("the command names a text that is gone, writes the rest and never overwrites the project", async () => {
  const { folder } = await travelProject();
  const run = (...args) => gleaner(folder, "-C", "project", "export", "travel", ...args);
  rmSync(join(folder, "books/history.txt"));
  expect(run("--format", "texts")).toMatchObject({ status: 1, stderr: expect.stringContaining("history.txt") });
  expect(readdirSync(join(folder, "travel-texts"))).toEqual([`${LONG_ID}.txt`, "metadata.csv"]);
  expect(run("--out", "new/travel.bib").status).toBe(0);
  expect(readFileSync(join(folder, "new/travel.bib"), "utf8")).toMatch(/^@book\{/);
  expect(run("--format", "csv", "--out", "project/gleaner.sqlite").status).toBe(1);
  expect(gleaner(folder, "-C", "project", "report", "travel", "--out", "project/gleaner.sqlite").status).toBe(1);
  expect(run("--verdicts", "yse")).toMatchObject({ status: 2, stderr: expect.stringContaining('mean "yes"') });
  expect(run("--format", "bibtx")).toMatchObject({ status: 2, stderr: expect.stringContaining("bibtex") });
  expect(run("--format", "crops").status).toBe(2);
  expect(existsSync(join(folder, "travel-crops"))).toBe(false);
  expect(run().rows.map(({ id }) => id)).toEqual([LONG_ID, "history"]);
});

test("any id gives a file name that stays in its folder on every system", () => {
  const ids = fc.oneof(
    fc.string({ unit: "binary", minLength: 1, size: "large" }),
    fc.constantFrom("..", "CON", "nul.x", "a/../b"),
  );
  fc.assert(
    fc.property(ids, (id) => {
      const name = `${fileStem(id)}.txt`;
      expect(name).not.toMatch(/[<>:"/\\|?*\p{Cc}]|^\.|^(con|nul)\./iu);
      expect(Buffer.byteLength(name)).toBeLessThan(245);
    }),
  );
});
