import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeBooks } from "../demo/books.ts";
import { soon, startWorkbench, visit } from "../test/browser.fixture.ts";
import { gleaner, scratchFolder } from "../test/gleaner.fixture.ts";

test("two annotators go from a folder of books to a report, by keyboard alone", { timeout: 400_000 }, async () => {
  const folder = scratchFolder();
  const truth = new Map(writeBooks(folder, { count: 100 }).map(({ id, label }) => [id, label]));
  const { address } = await startWorkbench(join(folder, "study"), "--port", "0");
  const first = await visit(address);
  const { page, press, see } = first;
  const given = new Map();
  const judge = async (count) => {
    for (let done = 0; done < count; done++) {
      const id = await first.shown();
      given.set(id, truth.get(id) === "no" ? "no" : "yes");
      await press(given.get(id)[0]);
    }
  };

  await first.takeName("Reader A");
  expect(page.url()).not.toContain("key=");
  await first.expectAccessible();
  await first.fill("textbox", "Folder of books", join(folder, "books"));
  await first.fill("textbox", "Catalogue", join(folder, "catalogue.csv"));
  await press("Enter");
  await see("added 100 items");
  await first.tabTo("combobox", "Start from");
  await page.keyboard.type("Travel");
  await first.use("button", "Add the genre");

  await see(/Judge the \d+ unread/);
  const hits = Number.parseInt(await page.getByRole("heading", { name: /hits/ }).textContent(), 10);
  await first.expectAccessible();
  await first.use("link", /Judge the/);
  await judge(hits);
  await see("Every hit has been judged");

  await press("q");
  await first.fill("spinbutton", "How many books", "4");
  await press("Enter");
  await see("Blind");
  expect(await page.locator("mark, .stretches span").count()).toBe(0);
  await judge(4);
  await first.use("link", "Review the candidates");

  const candidate = await first.shown();
  await see(/Rank \d+ · score/);
  expect(await page.locator(".excerpts mark").count()).toBeGreaterThan(0);
  await first.expectAccessible();
  await press("c");
  await page.keyboard.type("only the voyage out");
  await press("Enter", "p");
  await page.keyboard.type("3-1");
  await press("Enter");
  await see("is no range of pages");
  await first.fill("textbox", "On which pages?", "2–3");
  await press("Enter");
  await see("Partly, saved");
  await press("z");
  expect(await first.shown()).toBe(candidate);
  expect(await page.getByLabel("Note").inputValue()).toBe("only the voyage out");
  await judge(1);
  const skipped = await first.shown();
  await press("s");
  await judge(3);
  expect(given.has(skipped)).toBe(false);
  await see("All saved");

  const second = await visit(address);
  await second.takeName("Reader B", { isOther: true });
  await second.press("4");
  await second.use("link", `Judge ${given.size} books blind`);
  const disputed = await second.shown();
  expect(await second.page.locator("main").textContent()).not.toMatch(/Reader A|Rank \d/);
  await second.press(given.get(disputed) === "yes" ? "n" : "y");
  await second.press(given.get(await second.shown())[0]);
  await second.see("All saved");

  await press("4");
  await see("Reader A and Reader B");
  await first.expectAccessible();
  await first.use("link", "Settle 1 conflict");
  expect(await first.shown()).toBe(disputed);
  expect(await page.locator(".dispute").textContent()).toMatch(/Reader A.*Reader B/);
  await first.expectAccessible();
  await judge(1);
  await see("No conflicts");

  await press("3");
  const found = [...given.values()].filter((verdict) => verdict === "yes").length;
  await see(`${found} yes, 0 partly`);
  await page.getByRole("img", { name: "Finds per decade" }).waitFor();
  await first.expectAccessible();

  await press("2");
  await first.fill("textbox", "Note", "VOYAGE OUT");
  await press("Enter");
  await see(/^1 book$/);
  await first.expectAccessible();
  await first.tabTo("link", "Clear the filters");
  await press("j", "Enter");
  expect(await first.shown()).toBe(candidate);
  expect(await page.locator(".labels .badge").allTextContents()).toEqual([expect.any(String), "Withdrawn", "Partly"]);
  await press("u");
  await soon(() => page.locator(".standing .badge").textContent()).toBe("Unsure");
  await press("z", "2");
  await see("All saved");

  await first.use("link", "Clear the filters");
  await first.use("button", "Download");
  const download = async (name) => {
    const [file] = await Promise.all([page.waitForEvent("download"), first.use("button", name)]);
    return readFileSync(await file.path(), "utf8");
  };
  expect((await download(/^RIS/)).match(/^TY {2}- /gm)).toHaveLength(found);
  expect(await download(/^Report/)).toContain("Gleaner report");
  await first.expectAccessible();

  const { rows, stdout } = gleaner(join(folder, "study"), "labels", "export", "travel");
  expect(await download(/^Labels/)).toBe(stdout);
  expect(rows.slice(0, hits + 5).map(({ origin }) => origin)).toEqual([
    ...Array(hits).fill("search"),
    ...Array(4).fill("random"),
    "model",
  ]);
  expect(rows[hits + 4]).toMatchObject({
    id: candidate,
    label: "partly",
    page_range: "2-3",
    annotator: "Reader A",
    model: "default",
    round: "1",
  });
  expect(rows.filter(({ joint }) => joint)).toMatchObject([{ id: disputed }]);
});
