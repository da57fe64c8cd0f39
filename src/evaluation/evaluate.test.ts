import { join } from "node:path";
import { expect, test } from "vitest";
import { gleaner, importedProject } from "../../test/gleaner.fixture.ts";
import { travelStudy } from "../../test/study.fixture.ts";
import { addGenre } from "../labels/genres.ts";
import { addLabel } from "../labels/record.ts";
import { drawSample } from "../labels/samples.ts";
import { mean, wilsonInterval } from "../learners/metrics.ts";
import { seededRandom } from "../learners/random.ts";
import { rank } from "../ranking/rank.ts";
import { saveModel } from "../ranking/save-model.ts";
import { misread, prose } from "../search/editions/prose.fixture.ts";
import { curve } from "./curve.ts";
import { discoveryTable } from "./discovery-table.ts";
import { evaluate } from "./evaluate.ts";

const listening = (notices) => ({ onNotice: (notice) => notices.push(notice) });

/** Short books, so that the perceptron trains quickly. Every fourth is about the sea, and the last eight are unread. */
async function seaStudy() {
  const random = seededRandom(1);
  const ids = Array.from({ length: 76 }, (_, at) => `b${String(at).padStart(2, "0")}`);
  const { project, folder } = await importedProject({
    ...Object.fromEntries(ids.map((id, at) => [`books/${id}.txt`, prose(random, 60, at % 4 ? "farm" : "sea")])),
    "catalogue.csv": `id,year\n${ids.map((id, at) => `${id},${at < 8 ? 1650 : 1750}`).join("\n")}`,
  });
  addGenre(project, "sea");
  for (const [at, id] of ids.slice(0, -8).entries()) {
    addLabel(project, "sea", { id, verdict: at % 4 ? "no" : "yes", origin: at % 8 ? "random" : "search" });
  }
  return { project, folder };
}

test("the paper's recipe gives its table, and ranks by the model that cross-validation chose", async () => {
  const { project } = await seaStudy();
  const { rows, stderr } = gleaner(project.folder, "evaluate", "sea", "--recipe", "paper", "--by", "century");
  expect(
    rows.map(({ stratum, model, split, tested, wanted }) => [stratum, model, split, tested, wanted].join()),
  ).toEqual(
    ["random", "bayes", "svm", "logistic", "mlp"].flatMap((model) => [
      `1700-1799,${model},cross-validation,45,11`,
      `1700-1799,${model},held-out,15,4`,
    ]),
  );
  expect(stderr).toContain("left out: 1600-1699 (2 wanted and 6 unwanted)");
  const validated = rows.filter(({ split }) => split === "cross-validation");
  const [chosen, ...others] = validated.filter((row) => row.chosen === "yes");
  expect([Number(chosen.f1), others]).toEqual([Math.max(...validated.map(({ f1 }) => f1)), []]);
  expect(Number(chosen.f1)).toBeGreaterThan(0.8);
  const ranking = await rank(project, "sea", { recipe: "paper", by: "century", year: "1750", top: 2 });
  expect(ranking.map(({ id, model }) => `${id} ${model}`).sort()).toEqual([
    `b68 ${chosen.model}`,
    `b72 ${chosen.model}`,
  ]);
});

test("figures by origin divide the labels, and give no precision where nothing could be a false hit", async () => {
  const { project } = await seaStudy();
  const rows = await evaluate(project, "sea", { models: ["default"] });
  const byOrigin = rows.filter(({ split }) => split === "by-origin");
  expect(byOrigin[0].ap).toBeGreaterThan(0.95);
  const { low, high } = wilsonInterval(byOrigin[0].ap, 8);
  expect(byOrigin).toMatchObject([
    { origin: "random", tested: 59, wanted: 8, ap_high: expect.closeTo(high, 3), ap_low: expect.closeTo(low, 3) },
    { origin: "search", tested: 9, wanted: 9, precision: null, f1: null, recall: expect.any(Number) },
  ]);
});

test("a recall sample stays one when its labels come from another project", async () => {
  const { project } = await seaStudy();
  addLabel(project, "sea", { id: "b68", verdict: "yes", origin: "random", sample: "recall-3" });
  const origins = (rows) => rows.filter(({ origin }) => origin === "recall sample").length;
  expect([
    origins(await evaluate(project, "sea", { models: ["random"] })),
    origins(discoveryTable(project, "sea")),
  ]).toEqual([1, 1]);
});

test("samples that overlap or differ in density are weighted back to the collection", async () => {
  const random = seededRandom(1);
  // All 20 early books are wanted and none of the 180 late ones, so any fair weighting gives about a tenth.
  const ids = Array.from({ length: 200 }, (_, at) => String(at));
  const { project } = await importedProject({
    ...Object.fromEntries(ids.map((id) => [`books/${id}.txt`, prose(random, 30)])),
    "catalogue.csv": `id,year\n${ids.map((id) => `${id},${id < 20 ? 1650 : 1750}`).join("\n")}`,
  });
  addGenre(project, "early");
  const judge = (options) => {
    for (const { id } of drawSample(project, "early", options))
      addLabel(project, "early", { id, verdict: id < 20 ? "yes" : "no" });
    return discoveryTable(project, "early")[0].chance_rate;
  };
  expect(judge({ by: "century", size: 12 })).toBeCloseTo(0.1, 10);
  const [, , fair] = await evaluate(project, "early", { models: ["random"] });
  // A coin is right about half of what it accepts in this sample, and about a tenth in the collection.
  expect(fair).toMatchObject({ origin: "random", tested: 24, wanted: 12 });
  expect(fair.precision).toBeLessThan(0.25);
  expect(judge({ year: "1750", size: 24 })).toBeCloseTo(0.1, 1.7);
});

test.each(["svm", "mlp", "random"])("a saved %s model gives the same ranking", async (model) => {
  const { project, folder } = await seaStudy();
  const file = join(folder, "model.json");
  await saveModel(project, "sea", file, { model });
  const scores = async (options) => (await rank(project, "sea", options)).map(({ id, score }) => [id, score]);
  expect(await scores({ model: file })).toEqual(await scores({ model }));
});

test("with meaningless labels every model scores at chance, though each work comes in three editions", async () => {
  const random = seededRandom(2);
  const works = Array.from({ length: 60 }, () => prose(random, 250));
  const books = works.flatMap((text, work) =>
    [0, 1, 2].map((edition) => [`${work}-${edition}`, misread(text, 0.005, random)]),
  );
  const { project } = await importedProject(Object.fromEntries(books.map(([id, text]) => [`books/${id}.txt`, text])));
  addGenre(project, "even");
  project.database.transaction(() => {
    for (const [id] of books) addLabel(project, "even", { id, verdict: Number.parseInt(id, 10) % 2 ? "no" : "yes" });
  });
  const rows = (await evaluate(project, "even")).filter(({ split }) => split === "by-origin");
  expect(rows.map(({ model }) => model)).toEqual(["random", "bayes", "svm", "logistic", "mlp", "default"]);
  // A leak would let each model recognise the other editions, and score 1.
  for (const { ap } of rows) expect(ap).toBeLessThan(0.68);
});

test("the curve rises, and names the sizes that the labels cannot fill", async () => {
  const { project } = await seaStudy();
  const notices = [];
  const points = await curve(project, "sea", { model: "bayes", sizes: [1, 10, 17, 50] }, listening(notices));
  expect(points.map(({ examples }) => examples)).toEqual([1, 10]);
  expect(points[1].f1).toBeGreaterThan(points[0].f1);
  expect(notices).toEqual([expect.stringContaining("left out: 17, 50")]);
});

test("a model that learns nothing has a level curve, however few wanted labels the draws leave", async () => {
  const { project } = await seaStudy();
  const curves = [];
  for (let seed = 0; seed < 8; seed++)
    curves.push(await curve(project, "sea", { model: "random", sizes: [1, 14], seed }));
  // A coin has an F1 of 1/3 where a quarter is wanted. Unweighted, the second would be about 0.13.
  for (const at of [0, 1]) expect(mean(curves.map((points) => points[at].f1))).toBeCloseTo(1 / 3, 0.8);
});

test("too few labels are refused with their numbers, and probabilities wait for a random sample", async () => {
  const { project, judge, truth } = await travelStudy(240);
  await expect(evaluate(project, "travel")).rejects.toThrow("there are 3 wanted and 0 unwanted. Label more.");
  judge(await rank(project, "travel", { top: 12 }));
  expect((await rank(project, "travel"))[0].probability).toBeUndefined();
  expect(gleaner(project.folder, "reliability", "travel").status).toBe(1);
  judge(drawSample(project, "travel", { size: 100 }));
  const ranking = await rank(project, "travel");
  const probabilities = ranking.map(({ probability }) => probability);
  expect(probabilities).toEqual(probabilities.toSorted((a, b) => b - a));
  expect(mean(probabilities)).toBeCloseTo(mean(ranking.map(({ id }) => Number(truth.get(id) !== "no"))), 1);
  const { rows } = gleaner(project.folder, "reliability", "travel");
  expect(rows.reduce((sum, { tested }) => sum + Number(tested), 0)).toBe(100);
});
