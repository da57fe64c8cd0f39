import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RANKERS, simulateRecall } from "../../bench/simulated-recall.ts";
import { writeFiles } from "../../test/gleaner.fixture.ts";
import { travelStudy } from "../../test/study.fixture.ts";
import { addLabel } from "../labels/record.ts";
import { cancelSample } from "../labels/samples.ts";
import { rank } from "../ranking/rank.ts";
import { importCollection } from "../tasks/import-collection.ts";
import { recall, recallSoFar } from "./recall.ts";
import { allocate, bandSizes } from "./stratified-estimate.ts";

test("the interval holds the truth in simulated projects, and a good ranker narrows it", () => {
  const runs = Object.keys(RANKERS).flatMap((ranker) =>
    [0.02, 0.3].map((share) => simulateRecall(ranker, share, 70, 7)),
  );
  expect(runs.reduce((sum, { coverage }) => sum + coverage, 0) / runs.length).toBeGreaterThanOrEqual(0.93);
  for (const { width } of runs.slice(0, 2)) expect(width).toBeLessThan(0.9);
});

test("bands cover the ranking, and each gets draws that it can supply", () => {
  const count = (min, max) => fc.integer({ min, max });
  fc.assert(
    fc.property(count(1, 200_000), count(1, 7000), count(10, 600), (unread, found, draws) => {
      const sizes = bandSizes(unread, found, draws);
      const counts = allocate(sizes, found, draws);
      expect(sizes.reduce((sum, size) => sum + size)).toBe(unread);
      expect(counts.reduce((sum, drawn) => sum + drawn)).toBe(Math.min(draws, unread));
      expect(counts.every((drawn, band) => drawn >= 1 && drawn <= sizes[band])).toBe(true);
    }),
  );
});

test("there is no figure until the sample is read; then one that holds the truth and can be narrowed", async () => {
  const { project, books, judge } = await travelStudy(200);
  const wanted = books.filter(({ label }) => label !== "no").length;
  judge(await rank(project, "travel", { top: 15 }));
  expect(recallSoFar(project, "travel").summary).toMatch(/Too little evidence/);
  const { awaiting } = await recall(project, "travel");
  judge(awaiting.slice(1));
  expect(await recall(project, "travel")).toMatchObject({
    awaiting: [awaiting[0]],
    summary: expect.stringMatching(/1 of the 60/),
  });
  judge(awaiting.slice(0, 1));
  const { found, figures } = await recall(project, "travel");
  expect(figures.left.low).toBeLessThanOrEqual(wanted - found);
  expect(figures.left.high).toBeGreaterThanOrEqual(wanted - found);
  judge((await recall(project, "travel", { more: figures.moreToHalve })).awaiting);
  const { left } = recallSoFar(project, "travel").figures;
  expect(left.high - left.low).toBeLessThan(figures.left.high - figures.left.low);
  judge(await rank(project, "travel"));
  expect(recallSoFar(project, "travel")).toMatchObject({ found: wanted, figures: { recall: { low: 1 } } });
});

test("an unsure verdict widens the interval, and newly imported books void it", async () => {
  const { folder, project, judge } = await travelStudy(200);
  const { awaiting } = await recall(project, "travel", { size: 30 });
  const [doubted] = awaiting.filter((row) => judge([row])[0].verdict === "no");
  const sure = recallSoFar(project, "travel").figures.left;
  addLabel(project, "travel", { id: doubted.id, verdict: "unsure" });
  expect(recallSoFar(project, "travel").figures.left.high).toBeGreaterThan(sure.high);
  writeFiles(folder, Object.fromEntries([..."abcdefgh"].map((id) => [`more/${id}.txt`, `We rode to ${id}${id}`])));
  await importCollection(project, [join(folder, "more")]);
  expect(recallSoFar(project, "travel").figures).toBeUndefined();
});

test("a finished sample keeps its figure while it is enlarged, and cancelling takes back only the addition", async () => {
  const { project, judge } = await travelStudy(60);
  judge((await recall(project, "travel", { size: 20 })).awaiting);
  const finished = await recall(project, "travel");
  const enlarged = await recall(project, "travel", { more: 5 });
  expect([enlarged.awaiting.length, enlarged.figures]).toEqual([5, finished.figures]);
  cancelSample(project, "travel");
  expect(await recall(project, "travel")).toEqual(finished);
});
