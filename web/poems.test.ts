import { join } from "node:path";
import { expect, test } from "vitest";
import { writeNewspapers } from "../demo/newspaper.ts";
import { exportLabels } from "../src/labels/files/export-labels.ts";
import { foundRegions } from "../src/models/pages/finds.ts";
import { importCollection } from "../src/tasks/import-collection.ts";
import { soon, startWorkbench, visit } from "../test/browser.fixture.ts";
import { scratchFolder, scratchProject } from "../test/gleaner.fixture.ts";

test("two annotators judge crops and mend boxes, by keyboard and by pointer", { timeout: 400_000 }, async () => {
  const folder = scratchFolder();
  await writeNewspapers(folder, { pages: 4 });
  const project = scratchProject(folder);
  await importCollection(project, [join(folder, "images")], { catalogues: [join(folder, "catalogue.csv")] });
  const { address } = await startWorkbench(project.folder, "--port", "0");
  const first = await visit(address);
  const { page, press, see } = first;
  const labels = () => exportLabels(project, "verse");
  /** The labels that `act` adds. */
  const added = async (count, act) => {
    const before = labels().length;
    await act();
    await soon(() => labels().length).toBe(before + count);
    return labels().slice(before);
  };

  await first.takeName("Reader A");
  await first.tabTo("combobox", "Start from");
  await page.keyboard.type("Verse");
  await first.use("button", "Add the genre");
  await see(/crops to judge/);
  const crops = await page.locator(".crops li").count();
  await soon(() =>
    page.locator(".crop img").evaluateAll((all) => all.filter((image) => image.naturalWidth).length),
  ).toBe(crops);
  await first.expectAccessible();

  await press("Enter");
  await first.shown();
  await first.expectAccessible();
  const [moved] = await added(1, () => press("ArrowDown", "Shift+ArrowDown", "Enter"));
  expect(moved).toMatchObject({ label: "yes", origin: "model", annotator: "Reader A" });
  const [widened, withdrawn] = await added(2, () => press("Shift+ArrowRight", "Enter"));
  expect(widened).toMatchObject({ x: moved.x, y: moved.y, h: moved.h });
  expect(widened.w).toBeGreaterThan(moved.w);
  expect(withdrawn).toMatchObject({ label: "withdrawn", region: moved.region });
  await added(2, () => press("z"));
  await page.locator('.box[aria-current="true"]').waitFor();
  const [drawn, removed] = await added(2, () => press("b", "Enter", "Enter", "x"));
  expect(removed).toMatchObject({ label: "withdrawn", region: drawn.region });
  const [dragged] = await added(1, async () => {
    await press("b");
    await page.mouse.move(520, 420);
    await page.mouse.down();
    await page.mouse.move(440, 380, { steps: 2 });
    await page.mouse.up();
  });
  expect(dragged.w / dragged.h).toBeCloseTo(2, 0);
  await added(1, () => press("Delete"));
  expect((await foundRegions(project, "verse")).flatMap(({ regions }) => regions.map(({ id }) => id))).toEqual([
    moved.region,
  ]);

  await press("Escape");
  await see(`${crops - 1} of ${crops} crops`);
  await soon(() => page.locator(".crop img").count()).toBe(crops);
  await page.locator(".crops li:not([data-verdict]) button").first().click();
  const [lookAlike] = await added(1, () => press("l"));
  expect(lookAlike).toMatchObject({ label: "no", look_alike: "yes" });
  await added(crops - 2, () => press("Shift+N"));
  await see("This sheet is judged");
  await added(crops - 2, () => press("z"));
  await see(`${crops - 2} of ${crops} crops`);

  const second = await visit(address);
  await second.takeName("Reader B", { isOther: true });
  await second.press("4");
  await second.use("link", /blind/);
  while ((await second.shown()) !== moved.id) await second.press("s");
  await second.see("Blind");
  expect(await second.page.locator(".box").count()).toBe(0);
  await second.press("n");

  await first.use("link", /^Conflicts/);
  expect(await first.shown()).toBe(moved.id);
  await press("y");
  await see("No conflicts");
  await see("Yes, saved");
  expect(labels().at(-1)).toMatchObject({ id: moved.id, label: "yes", joint: "yes", region: null });

  await press("3");
  await first.use("button", "Download");
  const [file] = await Promise.all([page.waitForEvent("download"), first.use("button", /^Crops/)]);
  expect([file.suggestedFilename(), await file.failure()]).toEqual(["verse-crops.zip", null]);
});
