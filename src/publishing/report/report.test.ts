import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import Papa from "papaparse";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { bookText } from "../../../test/books.fixture.ts";
import { gleaner, importedProject } from "../../../test/gleaner.fixture.ts";
import { travelStudy } from "../../../test/study.fixture.ts";
import { recall } from "../../evaluation/recall.ts";
import { csvText } from "../../formats/table/spreadsheet-text.ts";
import { joinEditions } from "../../labels/decide-editions.ts";
import { addGenre, editGenre } from "../../labels/genres.ts";
import { addLabel } from "../../labels/record.ts";
import { drawSample } from "../../labels/samples.ts";
import { search } from "../../labels/search.ts";
import { searchTexts } from "../../labels/search-texts.ts";
import { rank } from "../../ranking/rank.ts";
import { report } from "./report.ts";

const HOSTILE = `<script>alert("&")</script>`;
const rowsOf = (csv) => Papa.parse(csv, { header: true, skipEmptyLines: true }).data;

test("a whole study's report stands alone, and offers each plot and table as a file", async () => {
  const { project, folder, judge, truth } = await travelStudy(150);
  editGenre(project, "travel", { definition: HOSTILE });
  judge(drawSample(project, "travel", { size: 60, seed: 7 }));
  judge(await rank(project, "travel", { top: 12, by: "century" }));
  judge((await recall(project, "travel", { size: 200 })).awaiting);
  const figures = join(folder, "figures");
  const flags = ["--model", "bayes", "--by", "century", "--figures", figures, "--seed", 3];
  const { document } = parseHTML(gleaner(project.folder, "report", "travel", ...flags).stdout);
  expect(document.querySelector("blockquote").textContent).toBe(HOSTILE);
  expect(document.querySelector("script, link, [src], [href]:not([href^='data:'])")).toBeNull();
  const found = [...truth.values()].filter((label) => label !== "no").length;
  const methods = document.querySelector("section:last-child").textContent;
  for (const said of [`found ${found} wanted`, "(seed 7)", "(seed 3)", "Gleaner 0", "arXiv"])
    expect(methods).toContain(said);
  const files = readdirSync(figures);
  expect(files.filter((name) => name.endsWith(".svg")).sort()).toEqual(
    [
      "discovery",
      "evaluation",
      "finds-per-decade",
      "learning-curve",
      "reliability",
      "share-per-decade",
      "telling-words",
    ].map((name) => `${name}.svg`),
  );
  for (const name of files) {
    const content = readFileSync(join(figures, name));
    expect(document.querySelector(`a[download="${name}"]`).href.split(",")[1]).toBe(content.toString("base64"));
    if (name.endsWith(".svg")) new SaxesParser({ xmlns: true }).write(content.toString()).close();
    expect(content.toString()).not.toMatch(/NaN|undefined/);
  }
  const evaluated = gleaner(
    project.folder,
    "evaluate",
    "travel",
    "--model",
    "bayes",
    "--by",
    "century",
    "--seed",
    3,
  ).rows;
  const saved = ["evaluation.csv", "evaluation-by-origin.csv"].flatMap((name) =>
    rowsOf(readFileSync(join(figures, name), "utf8")),
  );
  const isSound = ({ wanted, tested }) => wanted > 5 && tested - wanted > 5;
  const figuresIn = (rows) => rows.map(({ f1 }) => f1 && Number(f1).toFixed(4)).sort();
  expect(new Set(evaluated.map(isSound)).size).toBe(2);
  expect(figuresIn(saved)).toEqual(figuresIn(evaluated.map((row) => (isSound(row) ? row : { f1: "" }))));
});

test("it lists the finds, counts works, authors and tags, and says what was really done", async () => {
  const books = Array.from({ length: 40 }, (_, at) => ({
    id: `b${at}`,
    year: at < 20 ? 1701 : 1755,
    author: at < 3 ? "Roe, Ann" : "",
  }));
  const { project } = await importedProject({
    ...Object.fromEntries(books.map(({ id }, at) => [`books/${id}.txt`, `${bookText(at)} set sail`])),
    "books/b20.txt": bookText(0, { corrections: 3 }),
    "catalogue.csv": csvText(
      books.map((book) => ({ ...book, title: `Voyage ${HOSTILE}`.slice(0, book.id === "b0" ? 99 : 6) })),
      ["id", "title", "author", "year"],
    ),
  });
  addGenre(project, "travel");
  const label = (id, more) => addLabel(project, "travel", { id, verdict: "yes", ...more });
  search(project, ["voyag*"], { limit: 1 });
  await searchTexts(project, ["set sail"], { limit: 2, fuzzy: true });
  for (const at of [0, 1, 2, 3, 4, 5, 6, 20]) label(`b${at}`, { tags: at < 2 ? ["sea"] : [] });
  joinEditions(project, ["b1", "b2"]);
  // The second ranking is never reviewed, and the last label brings a round from another project.
  label((await rank(project, "travel", { top: 1 }))[0].id, { verdict: "no", tags: ["sea"] });
  const [{ id: next }] = await rank(project, "travel", { top: 1 });
  label(next, { verdict: "no", origin: "model", model: "default", round: 7 });
  await rank(project, "travel", { top: 1 });

  const { html, files } = await report(project, "travel", { models: ["default"] });
  const { document } = parseHTML(html);
  expect(rowsOf(files["finds.csv"]).map(({ id, work }) => `${id} ${work}`)).toEqual([
    "b0 b0",
    "b1 b1",
    "b2 b1",
    "b3 b3",
    "b4 b4",
    "b5 b5",
    "b6 b6",
    "b20 b0",
  ]);
  expect(document.body.textContent).toContain(`Voyage ${HOSTILE}b0 · the same work as b20 · tags: sea`);
  expect(rowsOf(files["authors.csv"])[0]).toMatchObject({ author: "Roe, Ann", works: "2", found: "3" });
  expect(rowsOf(files["tags.csv"])).toEqual([{ tag: "sea", wanted: "2", others: "1" }]);
  const [early, late] = rowsOf(files["finds-per-decade.csv"]);
  expect([early, late]).toMatchObject([
    { found: "7", works: "6", share: "0.35" },
    { found: "1", works: "0", share: "" },
  ]);
  // Wilson's interval for 1 of 20; that for 7 of 20 ends at 0.567 if no two are one work.
  expect([late.share_low, late.share_high].map((end) => Number(end).toFixed(3))).toEqual(["0.009", "0.236"]);
  expect(Number(early.share_high)).toBeGreaterThan(0.58);
  const methods = document.querySelector("section:last-child").textContent;
  for (const said of [
    "8 wanted, copies of 6 works",
    "2 from searches",
    "headings for “voyag*”",
    "OCR errors, for “set sail”",
    "in 2 rounds",
    "catalogue’s title",
    "1 pair of books",
  ]) {
    expect(methods).toContain(said);
  }
  expect(methods).not.toContain("Rörden");
});

test("it warns where the labels cannot tell the genre from the source, and gives the recall that the run shows", async () => {
  const ids = Array.from({ length: 24 }, (_, at) => `b${at}`);
  const { project } = await importedProject(
    Object.fromEntries(ids.map((id, at) => [`books/${at < 8 ? "vienna" : "boston"}/${id}.txt`, bookText(at)])),
  );
  addGenre(project, "travel");
  for (const [at, id] of ids.slice(0, 23).entries()) {
    addLabel(project, "travel", {
      id,
      verdict: at < 8 ? "yes" : "no",
      origin: "model",
      model: "default from a definition",
      rank: at + 1,
    });
  }
  const { document } = parseHTML((await report(project, "travel", { models: ["default"] })).html);
  const models = [...document.querySelectorAll("section")].find(
    (one) => one.querySelector("h2").textContent === "Models",
  );
  expect(models.textContent.match(/come from "vienna"/g)).toHaveLength(1);
  const methods = document.querySelector("section:last-child").textContent;
  for (const said of [
    'come from "vienna"',
    "the last 15 of them without a find",
    "Statistical stopping",
    "genre’s definition",
  ]) {
    expect(methods).toContain(said);
  }
});

test("a genre without labels gets a report that says what is missing", async () => {
  const { project } = await travelStudy(12);
  addGenre(project, HOSTILE);
  const { document } = parseHTML((await report(project, HOSTILE)).html);
  expect(document.querySelector("h1").textContent).toBe(HOSTILE);
  expect(document.querySelector("svg, script")).toBeNull();
  expect(document.body.textContent).toContain("Testing a model takes 5");
});

test("with the sources out of reach, the default model stands in for the paper's", async () => {
  const { project, folder, judge, books } = await travelStudy(48);
  judge(books);
  rmSync(join(folder, "books"), { recursive: true });
  const { html, files } = await report(project, "travel");
  expect(files["evaluation.csv"]).toContain("all,default,held-out");
  expect(html).toContain("gleaner relocate");
});
