import { join } from "node:path";
import { expect, test } from "vitest";
import { evaluate } from "../src/evaluation/evaluate.ts";
import { recall } from "../src/evaluation/recall.ts";
import { exportLabels } from "../src/labels/files/export-labels.ts";
import { addLabel } from "../src/labels/record.ts";
import { importCollection } from "../src/tasks/import-collection.ts";
import { soon, startWorkbench, visit } from "../test/browser.fixture.ts";
import { writeFiles } from "../test/gleaner.fixture.ts";
import { travelStudy } from "../test/study.fixture.ts";

test("a reader checks the model, mends a doubted label, sees its edition and estimates recall", async () => {
  const { project, folder, books, judge } = await travelStudy(140);
  const slip = books[30];
  writeFiles(folder, { "more/reprint.txt": slip.text });
  await importCollection(project, [join(folder, "more")], { keepCopies: true });
  judge(books.slice(0, 70).filter(({ label }) => label !== "partly"));
  addLabel(project, "travel", { id: slip.id, verdict: "no" });
  addLabel(project, "travel", { id: "reprint", verdict: "unsure" });
  const reader = await visit((await startWorkbench(project.folder, "--port", "0")).address);
  const { page, press, see } = reader;
  await reader.shown();

  await press("3");
  const [{ f1 }] = await evaluate(project, "travel", { models: ["default"] });
  await soon(() => page.getByRole("row", { name: "Cross-validation" }).getByRole("cell").last().textContent()).toMatch(
    f1.toFixed(2),
  );
  await page.getByRole("img", { name: "Learning curve" }).waitFor();
  await reader.expectAccessible();

  await reader.use("link", "Check the labels that it doubts");
  expect(await reader.shown()).toBe(slip.id);
  await soon(() => page.locator(".editions :is(a, .badge)").allTextContents()).toEqual(["reprint", "Unsure"]);
  await reader.expectAccessible();
  await press("y");
  await soon(() => exportLabels(project, "travel").at(-1)).toMatchObject({ id: slip.id, label: "yes" });

  await press("3");
  await reader.use("button", "Draw the sample");
  await see("Blind");
  await reader.expectAccessible();
  judge((await recall(project, "travel")).awaiting);
  await press("3");
  await see((await recall(project, "travel")).summary);
  await see(/95% interval [\d.]+% to/);

  // The figure stands while a new sample is unfinished, and that can be cancelled.
  const figure = await page.locator(".headlines > div").last().textContent();
  await reader.click("Draw a new sample");
  await see("Blind");
  await press("3");
  await see("This figure is from before the latest draw");
  expect(await page.locator(".headlines > div").last().textContent()).toBe(figure);
  await reader.click("Cancel the sample…");
  await reader.click("Cancel it");
  await page.getByRole("button", { name: "Draw a new sample" }).waitFor();
  expect(await recall(project, "travel")).toMatchObject({ awaiting: [], sample: { name: "recall-1" } });
});
