import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { writeBooks } from "../../demo/books.ts";
import { gleaner, scratchFolder, scratchProject, writeFiles } from "../../test/gleaner.fixture.ts";
import { travelStudy } from "../../test/study.fixture.ts";
import { exportLabels } from "../labels/files/export-labels.ts";
import { importLabels } from "../labels/files/import-labels.ts";
import { addGenre } from "../labels/genres.ts";
import { drawSample } from "../labels/samples.ts";
import { find } from "../tasks/find.ts";
import { importCollection } from "../tasks/import-collection.ts";
import { rank } from "./rank.ts";
import { saveModel } from "./save-model.ts";

const scored = (ranking) => ranking.map(({ id, score }) => [id, score]);

test("find ranks the other travelogues first from one example, and leaves nothing behind", () => {
  const [folder, temporary] = [scratchFolder({ "one.txt": "book-001\n" }), scratchFolder()];
  const travel = writeBooks(folder, { count: 120 })
    .filter(({ label }) => label === "yes")
    .map(({ id }) => id);
  const before = readdirSync(folder);
  vi.stubEnv("TMPDIR", temporary);
  const { status, rows } = gleaner(folder, "find", "books", "--examples", "one.txt", "--catalogue", "catalogue.csv");
  vi.unstubAllEnvs();
  expect(status).toBe(0);
  expect(Object.keys(rows[0])).toEqual(["rank", "id", "score", "title", "year", "best_part"]);
  expect(rows).toHaveLength(119);
  expect(rows.slice(0, 19).filter(({ id }) => travel.includes(id)).length).toBeGreaterThanOrEqual(17);
  expect([readdirSync(folder), readdirSync(temporary)]).toEqual([before, []]);
});

test("the ranking is the same whatever the import order, batches, threads or state of the cache", async () => {
  const { folder, project, books } = await travelStudy();
  const expected = scored(await rank(project, "travel"));
  expect(scored(await rank(project, "travel"))).toEqual(expected);
  project.closeCaches();
  rmSync(project.cacheFolder, { recursive: true });
  expect(scored(await rank(project, "travel"))).toEqual(expected);

  const other = scratchProject(scratchFolder(), { threads: 3 });
  const paths = books.map(({ id }) => join(folder, "books", `${id}.txt`)).reverse();
  for (const batch of [paths.slice(70), paths.slice(0, 70)]) await importCollection(other, batch);
  await importCollection(other, [], { catalogues: [join(folder, "catalogue.csv")] });
  addGenre(other, "travel");
  await importLabels(other, "travel", join(folder, "examples.csv"));
  expect(scored(await rank(other, "travel"))).toEqual(expected);
});

test("ranking reads no text, and a filter changes no score", async () => {
  const { folder, project } = await travelStudy();
  rmSync(join(folder, "books"), { recursive: true });
  const all = await rank(project, "travel");
  expect(all).toHaveLength(117);
  expect(scored(await rank(project, "travel", { year: "1700-1799" }))).toEqual(
    scored(all.filter(({ year }) => year >= 1700 && year < 1800)),
  );
});

test("a stratum with too few labels borrows from the whole, and says so", async () => {
  const { project, books, judge } = await travelStudy();
  judge(books.filter(({ year }) => year >= 1700 && year < 1800).slice(0, 45));
  const notices = [];
  const rows = await rank(project, "travel", { by: "century", top: 1 }, { onNotice: (notice) => notices.push(notice) });
  expect(rows.map(({ stratum, rank, borrowed }) => [stratum, rank, borrowed])).toEqual([
    ["1600-1699", 1, true],
    ["1700-1799", 1, false],
    ["1800-1899", 1, true],
  ]);
  expect(notices.join()).toMatch(/borrow.*1600-1699, 1800-1899/);
});

test("a book without text is reported and not ranked", async () => {
  const { folder, project } = await travelStudy(30);
  writeFiles(folder, { "more.csv": "id,title\nlost,A voyage to Tolmark\n", "books/book-002.txt": "" });
  await importCollection(project, [join(folder, "more.csv"), join(folder, "books")]);
  const { rows, stderr } = gleaner(folder, "-C", "project", "rank", "travel");
  expect(rows.filter(({ id }) => id === "lost" || id === "book-002")).toEqual([]);
  expect(rows).toHaveLength(26);
  expect(stderr).toContain("2 items without text");
});

test("a saved model ranks another collection", async () => {
  const { folder, project } = await travelStudy();
  await saveModel(project, "travel", join(folder, "model.json"), { by: "century" });
  const elsewhere = scratchFolder();
  const travel = writeBooks(elsewhere, { count: 60, seed: 9 }).filter(({ label }) => label === "yes");
  const { ranking } = await find([join(elsewhere, "books")], { model: join(folder, "model.json"), top: 8 });
  expect(travel.map(({ id }) => id)).toEqual(expect.arrayContaining(ranking.map(({ id }) => id)));
  expect(ranking).toHaveLength(8);
  await expect(rank(project, "travel", { model: join(folder, "gold.csv") })).rejects.toThrow(/no saved model/);
});

test("a work folder spares the reading, and forgets the examples of earlier runs", async () => {
  const folder = scratchFolder({ "one.txt": "book-002\n" });
  writeBooks(folder, { count: 30 });
  const steps = [];
  const run = (examples) =>
    find(
      [join(folder, "books")],
      { examples: join(folder, examples), work: join(folder, "work") },
      { onProgress: ({ step }) => steps.push(step) },
    );
  await run("examples.csv");
  expect(steps.splice(0)).toContain("Reading files");
  expect((await run("one.txt")).ranking).toHaveLength(29);
  expect(steps).not.toContain("Reading files");
  const fewer = find([join(folder, "books", "book-002.txt")], {
    examples: join(folder, "one.txt"),
    work: join(folder, "work"),
  });
  await expect(fewer).rejects.toThrow(/also holds .*books\. Name that source too/);
});

test("a list with neither ranks nor times is no credit to the ranking that also shows them", async () => {
  const { folder, project } = await travelStudy(60);
  const [known, reviewed, rejected, kept] = (await rank(project, "travel")).map(({ id }) => id);
  const files = {
    "known.csv": `id,label\n${known},yes\n`,
    "read.csv": `id,label\n${reviewed},yes\n${rejected},no\n`,
    "ranking.csv": `rank,id,label\n4,${kept},yes\n`,
  };
  writeFiles(folder, files);
  for (const name in files) await importLabels(project, "travel", join(folder, name));
  const origins = exportLabels(project, "travel").map(({ origin }) => origin);
  expect(origins.slice(-4)).toEqual(["import", "import", "import", "model"]);
});

test("a calibrated ranking needs no source file", async () => {
  const { folder, project, judge } = await travelStudy();
  judge(drawSample(project, "travel", { size: 80 }));
  rmSync(join(folder, "books"), { recursive: true });
  const notices = [];
  const [first] = await rank(project, "travel", {}, { onNotice: (notice) => notices.push(notice) });
  expect(first.probability).toBeGreaterThan(0.5);
  expect(notices).toEqual([]);
});
