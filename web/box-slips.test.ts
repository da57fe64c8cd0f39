import { expect, test } from "vitest";
import { overlap } from "../src/image/boxes.ts";
import { exportLabels } from "../src/labels/files/export-labels.ts";
import { exportTable } from "../src/publishing/export/export.ts";
import { openTab, soon, startWorkbench, visit } from "../test/browser.fixture.ts";
import { verseStudy } from "../test/study.fixture.ts";

const described = ({ x, y, w, h }) => `Box at ${x}, ${y}, ${w} by ${h}`;

test("the boxes on the screen are the boxes that are stored and exported", async () => {
  const { project, pages } = await verseStudy();
  const { address } = await startWorkbench(project.folder, "--port", "0");
  const reader = await visit(address);
  const { page, press, see, saved } = reader;
  const labels = () => exportLabels(project, "verse");
  const exported = async (id) =>
    (await exportTable(project, "verse")).rows.filter((row) => row.id === id && row.box_reviewed);
  const accepted = (tab) =>
    tab.page.locator('.box[data-verdict="yes"]').evaluateAll((all) => all.map((box) => box.ariaLabel).sort());
  const expectBoxes = async (id, count, tab = reader) => {
    await saved();
    const rows = await exported(id);
    expect(rows).toHaveLength(count);
    await soon(() => accepted(tab)).toEqual(rows.map(described).sort());
    return rows;
  };
  const cropsShown = (tab) =>
    tab.page.waitForFunction(() => document.querySelector(".crop") && !document.querySelector(".crop:empty"));
  const drag = async (from, across, down) => {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(from.x + across, from.y + down, { steps: 3 });
    await page.mouse.up();
  };
  const current = page.locator('.box[aria-current="true"]');
  const middle = async () => {
    const { x, y, width, height } = await current.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const [single, , double] = pages;
  const cropsOf = (tab, { date }) => tab.page.locator(".crops li", { hasText: date });

  // After an undo the same crop is chosen again.
  await cropsShown(reader);
  await cropsOf(reader, double).first().click();
  await reader.write("c", "an ode");
  await press("Enter", "n", "z", "y");
  await saved();
  expect(labels().map(({ label }) => label)).toEqual(["no", "withdrawn", "yes"]);
  expect(new Set(labels().map(({ region }) => region)).size).toBe(1);
  await see("1 poem on 1 page");

  // The page's other poem is offered again, and counted once it is unsure.
  const other = await openTab(page.context(), address);
  await cropsShown(other);
  expect(await cropsOf(other, double).count()).toBe(1);
  await cropsOf(other, double).click();
  await other.press("u");
  await other.click(/^Unsure 1/, "link");
  expect(await other.shown()).toBe(double.id);

  // A drag inside a box pans, the wheel zooms there, and + keeps the box in view.
  await page.bringToFront();
  await cropsOf(reader, double).first().dblclick();
  await reader.shown();
  const [first] = await expectBoxes(double.id, 1);
  const opened = await current.boundingBox();
  await drag(await middle(), 0, 60);
  await soon(async () => (await current.boundingBox()).y).not.toBe(opened.y);
  await page.mouse.wheel(0, -200);
  await soon(async () => (await current.boundingBox()).width).toBeGreaterThan(opened.width + 10);
  await press("+", "+");
  const frame = await page.locator(".zoom").boundingBox();
  await soon(async () => Math.abs((await middle()).y - frame.y - frame.height / 2)).toBeLessThan(20);
  await saved();
  expect(labels()).toHaveLength(4);

  // J keeps a resized box with its note, and the other tab shows it once.
  await press("Shift+ArrowDown", "j");
  const [resized] = await expectBoxes(double.id, 1);
  expect([resized.h > first.h, resized.note]).toEqual([true, "an ode"]);
  await other.look();
  await expectBoxes(double.id, 1, other);
  await other.page.close();

  // Y keeps a box that the keys have resized, and one that they have made inside it.
  await reader.open(`/review?id=${single.id}`);
  await reader.shown();
  await press("j", "Shift+ArrowDown", "Shift+ArrowDown");
  const edited = (await current.getAttribute("aria-label")).replace("Unconfirmed box", "Box");
  await press("y");
  await expectBoxes(single.id, 1);
  await press("j", "+");
  await soon(async () => Math.abs((await middle()).y - frame.y - frame.height / 2)).toBeLessThan(20);
  // A new box is made in the middle of the view, which the zoom has yet to reach.
  const centre = { x: frame.x + frame.width / 2, y: frame.y + frame.height / 2, w: 1, h: 1 };
  await soon(async () => {
    const { x, y, width, height } = await current.boundingBox();
    return overlap({ x, y, w: width, h: height }, centre);
  }).toBe(1);
  await press("b", "Enter", "y");
  await saved();
  await page.reload();
  await reader.shown();
  const [larger, smaller] = (await expectBoxes(single.id, 2)).sort((one, another) => another.h - one.h);
  expect(described(larger)).toBe(edited);
  expect(overlap(larger, smaller)).toBeGreaterThan(0.5);
  await see("3 poems on 2 pages");

  // No rejects the page's boxes for good, so a new one is then the only one.
  await press("j");
  await reader.write("c", "a list of prices");
  await press("Enter", "n");
  await expectBoxes(single.id, 0);
  expect(labels().at(-1)).toMatchObject({ label: "no", region: null, note: "a list of prices" });
  await press("b");
  await drag({ x: 400, y: 240 }, 50, 30);
  await expectBoxes(single.id, 1);

  // A box that was drawn, accepted again on its sheet and removed is gone.
  await reader.open("/review?queue=model");
  await cropsShown(reader);
  await page.locator(".crops li", { hasText: "Whole page" }).first().dblclick();
  const bare = await reader.shown();
  await press("b", "Enter", "Enter", "Escape");
  await cropsShown(reader);
  await page.locator('.crops li[data-verdict="yes"]').click();
  await press("y");
  await page.locator('.crops li[data-verdict="yes"]').dblclick();
  await reader.shown();
  await expectBoxes(bare, 1);
  await press("x");
  await expectBoxes(bare, 0);
  await press("z");
  await expectBoxes(bare, 1);
});

test("a page is reviewed by touch on a tablet", async () => {
  const { project, pages } = await verseStudy();
  const tablet = { viewport: { width: 768, height: 1024 }, hasTouch: true, isMobile: true };
  const { page, see, shown, saved } = await visit(
    (await startWorkbench(project.folder, "--port", "0")).address,
    tablet,
  );
  const touch = await page.context().newCDPSession(page);
  const swipe = async ({ x, y }, across, down) => {
    const steps = [["touchStart", 0], ["touchMove", 0.5], ["touchMove", 1], ["touchEnd"]];
    // The events claim to be slow, since after a quick swipe the browser takes the next tap for stopping it.
    for (const [at, [type, share]] of steps.entries()) {
      const touchPoints = type === "touchEnd" ? [] : [{ x: x + share * across, y: y + share * down }];
      await touch.send("Input.dispatchTouchEvent", {
        type,
        touchPoints,
        timestamp: Date.now() / 1000 - 0.1 * (steps.length - at),
      });
    }
  };
  const tap = (name) => page.getByRole("button", { name }).first().tap();
  const boxes = async () => (await exportTable(project, "verse")).rows;

  await page.locator(".crops li", { hasText: pages[0].date }).locator("img").tap();
  await tap(/^Open the page/);
  await shown();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(768);
  const box = page.locator('.box[aria-current="true"]');
  const before = await box.getAttribute("aria-label");
  const corner = await page.locator('[data-grip="se"]').boundingBox();
  await swipe({ x: corner.x + 16, y: corner.y + 16 }, 0, 40);
  await see("Box moved, saved");
  const [moved] = await boxes();
  expect(moved.h).toBeGreaterThan(Number(before.split(" ").at(-1)));
  const { x, y } = await box.boundingBox();
  await swipe({ x: x + 80, y: y + 80 }, 0, 60);
  await soon(async () => (await box.boundingBox()).y).not.toBe(y);
  await tap(/^Yes/);
  await see("Yes, saved");
  await saved();
  expect(await boxes()).toMatchObject([{ region: moved.region, verdict: "yes" }]);
});
