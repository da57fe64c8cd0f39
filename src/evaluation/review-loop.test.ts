import { join } from "node:path";
import { expect, test } from "vitest";
import { travelStudy } from "../../test/study.fixture.ts";
import { exportLabels } from "../labels/files/export-labels.ts";
import { addLabel } from "../labels/record.ts";
import { drawSample } from "../labels/samples.ts";
import { rank } from "../ranking/rank.ts";
import { discoveryTable } from "./discovery-table.ts";
import { doubts } from "./doubts.ts";
import { simulate } from "./simulate.ts";

test("simulate reads what a user who ranks and labels would read, and stores no label", async () => {
  const { folder, project, books, judge } = await travelStudy(72);
  const simulated = await simulate(project, "travel", { gold: join(folder, "gold.csv"), batch: 4 });
  expect(exportLabels(project, "travel")).toHaveLength(3);
  expect(simulated.filter(({ label }) => label !== "no")).toHaveLength(
    books.filter(({ label }) => label !== "no").length - 3,
  );
  const read = [];
  while (read.length < simulated.length) {
    const batch = await rank(project, "travel", { top: 4 });
    judge(batch);
    read.push(...batch.map(({ id }) => id));
  }
  expect(simulated.map(({ id }) => id)).toEqual(read.slice(0, simulated.length));
});

test("the discovery table sets each round against chance and against the catalogue search", async () => {
  const { project, books, judge } = await travelStudy();
  const share = (labels) => labels.filter(({ verdict }) => verdict !== "no").length / labels.length;
  const chance = share(judge(drawSample(project, "travel", { size: 20 })));
  await rank(project, "travel");
  const first = await rank(project, "travel", { top: 8 });
  const rates = [share(judge(first)), share(judge(await rank(project, "travel", { top: 12 })))];
  const missed = books.filter(
    ({ id, label, title, subjects }) =>
      first.some((row) => row.id === id) && label !== "no" && !/travel|voyage|journey/i.test(title + subjects),
  );
  expect(discoveryTable(project, "travel")).toMatchObject([
    { origin: "import", reviewed: 3 },
    { origin: "random", reviewed: 20 },
    { round: 1, reviewed: 8, hit_rate: rates[0], chance_rate: expect.closeTo(chance), missed_by_search: missed.length },
    { round: 2, reviewed: 12, hit_rate: rates[1], chance_read: 20 },
  ]);
});

test("drawn items that are judged out of turn, as the likely ones are, give no chance rate", async () => {
  const { project, truth, judge } = await travelStudy();
  const drawn = drawSample(project, "travel", { size: 60 });
  const isWanted = ({ id }) => truth.get(id) !== "no";
  expect(judge(drawn.slice(20).filter(isWanted)).length).toBeGreaterThan(1);
  expect(discoveryTable(project, "travel")[0]).toMatchObject({ chance_rate: null, chance_read: 0 });
  const inTurn = drawn.slice(1, 11);
  judge(inTurn);
  expect(discoveryTable(project, "travel")[0]).toMatchObject({
    chance_rate: inTurn.filter(isWanted).length / 10,
    chance_read: 10,
  });
});

test("slips of the hand are the labels that the model doubts most", async () => {
  const { project, books, judge } = await travelStudy();
  judge(books.slice(0, 90).filter(({ label }) => label !== "partly"));
  const [travel, sermon] = ["travel", "sermon"].map((kind) => books.slice(20).find(({ genre }) => genre === kind).id);
  addLabel(project, "travel", { id: travel, verdict: "no" });
  addLabel(project, "travel", { id: sermon, verdict: "yes" });
  expect((await doubts(project, "travel", { top: 4 })).map(({ id }) => id)).toEqual(
    expect.arrayContaining([travel, sermon]),
  );
});
