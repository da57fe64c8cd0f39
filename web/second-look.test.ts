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
  const { project, folder, books, judge } = await travelStudy(100);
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
  await soon(() => page.locator(".editions li").allTextContents()).toEqual(["reprintUnsure"]);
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
});

test("a guest judges by their own link until it is revoked", async () => {
  const { project } = await travelStudy(60);
  const owner = await visit((await startWorkbench(project.folder, "--port", "0", "--share", "localhost")).address);
  await owner.shown();
  await owner.press("4");
  await owner.fill("textbox", "A guest’s name", "Reader B");
  await owner.press("Enter");
  const guest = await visit(await owner.page.getByLabel("The link for Reader B").inputValue());
  await owner.expectAccessible();

  const id = await guest.shown();
  await guest.press("n");
  await guest.see("No, saved");
  expect(exportLabels(project, "travel").at(-1)).toMatchObject({ id, label: "no", annotator: "Reader B" });
  await guest.press("5");
  await guest.see("60 items");
  expect(await guest.page.locator("main button").count()).toBe(0);

  await owner.use("button", "Revoke the link of Reader B");
  await guest.see("This link does not open the project");
  await guest.expectAccessible();
});
