import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { gleaner, writeFiles } from "../../test/gleaner.fixture.ts";
import { importLabels } from "../labels/files/import-labels.ts";
import { chanceOfAtMost } from "../learners/hypergeometric.ts";
import { draw, seededRandom } from "../learners/random.ts";
import { rank } from "../ranking/rank.ts";
import { seaStudy } from "../ranking/sea-books.fixture.ts";
import { recall } from "./recall.ts";
import { stoppingAdvice } from "./stopping.ts";
import { readsToSupport, supportedRecall, supports } from "./stopping-test.ts";

test("the hypergeometric chances are the textbook's", () => {
  // No ace, and at most one, in five cards.
  expect(chanceOfAtMost(0, { all: 52, wanted: 4, draws: 5 })).toBeCloseTo(1712304 / 2598960, 10);
  expect(chanceOfAtMost(1, { all: 52, wanted: 4, draws: 5 })).toBeCloseTo((1712304 + 778320) / 2598960, 10);
  expect(chanceOfAtMost(1, { all: 5, wanted: 4, draws: 3 })).toBe(0);
});

test("the reading that is asked for is just enough, and the supported recall agrees with it", () => {
  const given = [fc.array(fc.boolean(), { maxLength: 60 }), fc.nat(300), fc.constantFrom(0.5, 0.8, 0.9, 1)] as const;
  fc.assert(
    fc.property(...given, (verdicts, unread, target) => {
      const found = 2 + verdicts.filter(Boolean).length;
      const after = (more) => ({ verdicts: [...verdicts, ...Array(more).fill(false)], found, unread: unread - more });
      const needed = readsToSupport(after(0), target);
      expect(supportedRecall(after(needed))).toBeGreaterThanOrEqual(target - 1e-9);
      if (needed > 0) expect(supports(after(needed - 1), target)).toBe(false);
    }),
    { seed: 1 },
  );
});

test("even a ranking that is no better than chance seldom leads to a false claim", () => {
  const recalls = Array.from({ length: 200 }, (_, seed) => {
    const order = draw(Array.from({ length: 200 }, (_, at) => at < 30), seededRandom(seed));
    const run = { verdicts: [], found: 0, unread: 200 };
    for (const wanted of order) {
      run.verdicts.push(wanted);
      run.found += Number(wanted);
      run.unread--;
      if (supports(run, 0.9)) break;
    }
    return run.found / 30;
  });
  expect(recalls.filter((share) => share < 0.9).length).toBeLessThanOrEqual(10);
});

test("either way that the advice names leads to the claim", async () => {
  for (const way of ["run", "sample"]) {
    const { project, label } = await seaStudy({}, { each: 20, words: 100 });
    expect(stoppingAdvice(project, "sought")).not.toHaveProperty("supported");
    label("sea-0", "yes");
    const rows = await rank(project, "sought");
    const judge = (books) => project.database.transaction(() => books.map(({ id }) => label(id, id.startsWith("sea") ? "yes" : "no")));
    judge(rows.slice(0, 24));
    const options = { target: 0.7 };
    const { ways, ...advice } = stoppingAdvice(project, "sought", options);
    expect(advice).toMatchObject({ found: 20, unread: 55, inRun: 24, sinceLastFind: 5 });
    judge(way === "run" ? rows.slice(24, 24 + ways.readOn) : (await recall(project, "sought", options)).awaiting);
    expect(stoppingAdvice(project, "sought", options).reachedBy).toBeDefined();
    if (way === "sample") expect((await recall(project, "sought")).figures.recall.low).toBeGreaterThanOrEqual(0.7);
  }
});

test("verdicts that no ranking led to, or a sheet sorted by verdict, make no run without a find", async () => {
  const { project, folder, label } = await seaStudy();
  label("sea-0", "yes");
  for (let at = 0; at < 10; at++) label(`law-${at}`, "no");
  expect(stoppingAdvice(project, "sought").inRun).toBe(0);
  const rows = await rank(project, "sought");
  const sheet = rows.slice(0, 20).map(({ id, rank }) => `${id},${rank},${rank % 10 === 0 ? "yes" : "no"}`);
  writeFiles(folder, { "sheet.csv": `id,rank,label\n${sheet.sort((one, other) => other.endsWith("yes") - one.endsWith("yes")).join("\n")}` });
  await importLabels(project, "sought", join(folder, "sheet.csv"));
  const { rows: [row], stderr } = gleaner(folder, "-C", "project", "enough", "sought", "--target", "80%");
  expect(row).toMatchObject({ reached: "no", in_run: "20", since_last_find: "0" });
  expect(stderr).toMatch(/cheapest way to claim 80%[\s\S]*no worse than chance/);
});
