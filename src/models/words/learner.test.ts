import { readdirSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { importedProject, writeFiles } from "../../../test/gleaner.fixture.ts";
import { itemKey } from "../../catalogue/items.ts";
import { draw, seededRandom } from "../../learners/random.ts";
import { previewOf } from "../../review/excerpts.ts";
import { importCollection } from "../../tasks/import-collection.ts";
import { openWordLearner } from "./learner.ts";
import { weighPassages } from "./passages.ts";
import { refreshWordRates } from "./profiles.ts";

const SEA = "harbour voyage anchor island captain storm coast compass".split(" ");
const OTHERS = [
  "sinner grace prayer mercy gospel psalm faith heaven",
  "plough barley meadow cattle orchard fence dung seed",
];
const FILLER = "the and of we that with from then there which".split(" ");

const isSea = (number) => number % 5 === 0;

function text(number, words = isSea(number) ? SEA : OTHERS[number % 2].split(" ")) {
  const random = seededRandom(number);
  const sentence = () => `${draw([...FILLER, ...draw(words, random, 3)], random, 10).join(" ")}.`;
  return Array.from({ length: 30 }, sentence).join("\n");
}

const numbers = (start, end) => Array.from({ length: end - start }, (_, at) => start + at);
const books = (start, end) =>
  Object.fromEntries(numbers(start, end).map((number) => [`books/b${number}.txt`, text(number)]));

async function trained(project, size, task = {}) {
  const learner = await openWordLearner(project, task);
  const units = numbers(0, size).map((number) => itemKey(project, `b${number}`));
  const model = await learner.train([{ unit: units[0], wanted: true }], { pool: units.slice(1), seed: 1 });
  return { learner, units, model, scores: await model.score(units) };
}

async function add(project, folder, files) {
  writeFiles(folder, files);
  await importCollection(project, [join(folder, "books")]);
}

test("learns from one wanted book, and names the words that tell", async () => {
  const { project } = await importedProject(books(0, 40));
  const { model, units, scores } = await trained(project, 40);
  const best = numbers(0, 40).sort((one, other) => scores[other] - scores[one]);
  expect(best.slice(0, 8).every(isSea)).toBe(true);
  const words = [...(await model.explain([units[5]], 3))[0], ...(await model.telling(4)).map(({ word }) => word)];
  expect(words.filter((word) => SEA.includes(word))).toHaveLength(7);
});

test("titles count and subjects do not", async () => {
  const catalogue = (title, subjects) => ({
    ...books(0, 40),
    "catalogue.csv": `id,title,subjects\n${numbers(0, 40)
      .map((number) => (number < 2 ? `b${number},${title},${subjects}` : `b${number},Tract,`))
      .join("\n")}`,
  });
  const scoresWith = async (title, subjects) =>
    (await trained((await importedProject(catalogue(title, subjects))).project, 40)).scores;
  const plain = await scoresWith("Tract", "");
  expect(await scoresWith("Tract", "Voyages")).toEqual(plain);
  expect((await scoresWith("A public library", ""))[1]).toBeGreaterThan(plain[1]);
});

test("keeps its word rates until a tenth of the books have changed, or it is asked", async () => {
  const { project, folder } = await importedProject(books(0, 40));
  const first = await trained(project, 40);
  await add(project, folder, books(40, 42));
  const second = await trained(project, 42);
  expect(second.learner.features).toBe(`${first.learner.features}+2`);
  expect(await first.model.score(second.units)).toEqual(
    await (await second.learner.restore(first.model.save())).score(second.units),
  );

  const { rates } = await refreshWordRates(project);
  const fresh = await trained((await importedProject(books(0, 42))).project, 42);
  expect(fresh.learner.features).toBe(`word rates ${rates}`);
  expect((await trained(project, 42)).scores).toEqual(fresh.scores);
  expect(await first.model.score(first.units)).toEqual(first.scores);

  await add(project, folder, books(42, 47));
  expect((await trained(project, 47)).learner.features).not.toContain(rates);
  expect(readdirSync(project.cacheFolder).filter((name) => name.endsWith(".bin"))).toHaveLength(1);
});

test("a changed text gets a new profile, and a cut or lost file of profiles comes back", async () => {
  const { project, folder } = await importedProject(books(0, 40));
  const { scores } = await trained(project, 40);
  for (const harm of [(path) => truncateSync(path, 100), rmSync]) {
    harm(
      join(
        project.cacheFolder,
        readdirSync(project.cacheFolder).find((name) => name.endsWith(".bin")),
      ),
    );
    expect((await trained(project, 40)).scores).toEqual(scores);
  }
  await add(project, folder, { "books/b1.txt": `${text(0)} finis` });
  expect((await trained(project, 40)).scores[1]).toBeGreaterThan(scores[5]);
});

test("a saved model gives a book the same score in any collection, and refuses damage", async () => {
  const { model, scores } = await trained((await importedProject(books(0, 40))).project, 40);
  const saved = JSON.parse(JSON.stringify(model.save()));
  const { learner, units } = await trained((await importedProject(books(0, 3))).project, 3);
  expect(await (await learner.restore(saved)).score(units)).toEqual(scores.slice(0, 3));
  for (const damaged of [null, {}, { ...saved, weights: saved.weights.slice(16) }, { ...saved, bias: null }]) {
    await expect(learner.restore(damaged)).rejects.toThrow("damaged");
  }
  await expect(learner.restore({ ...saved, version: 99 })).rejects.toThrow("newer Gleaner");
});

test("a model saved by the first release still scores as it did", async () => {
  const { learner, units } = await trained((await importedProject(books(0, 3))).project, 3);
  const saved = JSON.parse(readFileSync(new URL("saved-model-1.fixture.json", import.meta.url), "utf8"));
  const scores = await (await learner.restore(saved)).score(units);
  expect([...scores].map((score) => score.toFixed(3))).toMatchInlineSnapshot(`
    [
      "0.189",
      "-0.402",
      "-0.398",
    ]
  `);
});

test("a lost source file leaves the scores, and one notice", async () => {
  const { project, folder } = await importedProject(books(0, 20));
  rmSync(join(folder, "books"), { recursive: true });
  const notices = [];
  const { model, units } = await trained(project, 20, { onNotice: (notice) => notices.push(notice) });
  expect(await model.explain(units.slice(0, 2), 3)).toEqual([[], []]);
  expect(notices).toEqual([expect.stringContaining("gleaner relocate")]);
});

test("finds the passage that is most like the genre", async () => {
  const { model } = await trained((await importedProject(books(0, 40))).project, 40);
  const pages = [text(1), "", `„Müh“ ${text(5)}`, text(2)];
  const { passages, strip } = weighPassages(model.wordWeights(), pages, { count: 2, strip: 6 });
  expect(passages.map(({ page }) => page)).toEqual([2, 2]);
  const { start, end, words } = passages[0];
  expect(pages[2].slice(start, end)).toMatch(/\.$/);
  const heaviest = words.toSorted((one, other) => other.weight - one.weight)[0];
  expect(SEA).toContain(pages[2].slice(heaviest.start, heaviest.end));
  expect(strip).toHaveLength(6);
  expect(strip.toSorted((one, other) => other.score - one.score)[0].page).toBe(2);
  expect(weighPassages(model.wordWeights(), [""])).toEqual({ passages: [], strip: [] });

  const misread = pages[2].replaceAll(" ", " — ;: — ,. — ^ ");
  const shown = previewOf([misread, text(1)], false, model.wordWeights()).excerpts.map(({ page }) => page);
  expect([weighPassages(model.wordWeights(), [misread, text(1)]).passages[0].page, shown[0]]).toEqual([0, 1]);
});

test("copes with a collection of one book, or of identical ones", async () => {
  for (const size of [1, 4]) {
    const files = Object.fromEntries(numbers(0, size).map((number) => [`books/b${number}.txt`, "one word"]));
    expect((await trained((await importedProject(files)).project, size)).scores.every(Number.isFinite)).toBe(true);
  }
});
