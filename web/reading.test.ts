import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { itemKey } from "../src/catalogue/items.ts";
import { itemPagedText, itemText } from "../src/content/item-text.ts";
import { countTextPages } from "../src/content/paged-text.ts";
import { csvText } from "../src/formats/table/spreadsheet-text.ts";
import { addLabel } from "../src/labels/record.ts";
import { importCollection } from "../src/tasks/import-collection.ts";
import { soon, startWorkbench, visit } from "../test/browser.fixture.ts";
import { writeFiles } from "../test/gleaner.fixture.ts";
import { travelStudy } from "../test/study.fixture.ts";

const MARKUP = '<img src="x" onerror="document.title=1"><b>bold</b>';

test("a huge book, word counts, a scan and markup all read as they should", { timeout: 400_000 }, async () => {
  const { project, folder, books } = await travelStudy(60);
  const textOf = (genre) => books.find((book) => book.genre === genre).text.replaceAll("\f", "\n");
  const filler = books.find(({ label }) => label === "no").text.replaceAll("\f", "\n");
  const half = filler.repeat(2.5e6 / filler.length);
  const tokenPosCount = Object.fromEntries(
    textOf("travel")
      .match(/\w+/g)
      .map((word) => [word, { NN: 2 }]),
  );
  const title = `${MARKUP} ${"Ein sehr langer Titel ".repeat(80)}`;
  writeFiles(folder, {
    "more/huge.txt": `${MARKUP}\n${half}\n${textOf("travel").repeat(10)}\n${half}\nDie letzte Rei⸗\nſe.`,
    "more/counts.json": JSON.stringify({
      htid: "counts",
      metadata: { title: "Counts" },
      features: { pages: [{ seq: "1", body: { tokenPosCount } }] },
    }),
    "more/scan.xml": `<alto xmlns="http://www.loc.gov/standards/alto/ns-v2#"><Layout><Page WIDTH="60" HEIGHT="80"><PrintSpace><TextBlock><TextLine HPOS="5" VPOS="5" WIDTH="50" HEIGHT="9"><String CONTENT="Voyage"/></TextLine></TextBlock></PrintSpace></Page></Layout></alto>`,
    "more/scan.png": await sharp({ create: { width: 60, height: 80, channels: 3, background: "white" } })
      .png()
      .toBuffer(),
    "more.csv": csvText([{ id: "huge", title, link: "javascript:alert(1)" }], ["id", "title", "link"]),
  });
  await importCollection(project, [join(folder, "more")], { catalogues: [join(folder, "more.csv")] });
  addLabel(project, "travel", { id: "huge", verdict: "unsure", note: MARKUP, annotator: MARKUP });
  const { address } = await startWorkbench(project.folder, "--port", "0");
  const reader = await visit(address);
  const { page, press, see } = reader;
  await reader.shown();
  const open = async (id) => {
    await page.goto(new URL(`/review?id=${id}`, address).href);
    await reader.shown();
  };

  await open("huge");
  expect(await page.locator("h1").textContent()).toContain(MARKUP);
  expect(await page.locator(".labels q").textContent()).toBe(MARKUP);
  expect(await page.locator('main img, main b:text("bold"), a[href^="javascript"]').count()).toBe(0);
  expect((await page.locator(".excerpts").boundingBox()).height).toBeGreaterThan(250);
  const pages = countTextPages(await itemPagedText(project, itemKey(project, "huge")));
  const [, weightiest] = (await page.locator(".excerpts button").first().textContent()).split("p. ");
  expect(weightiest / pages).toBeCloseTo(0.5, 1);
  await page.getByRole("slider").click();
  await soon(() => page.locator(".reader mark").count()).toBeGreaterThan(0);
  await press("/");
  await page.keyboard.insertText("letzte reise");
  await see("1 of 1");
  const isInView = (mark) =>
    mark.getBoundingClientRect().bottom < mark.closest("section").getBoundingClientRect().bottom;
  await soon(() => page.locator("mark.current").evaluate(isInView)).toBe(true);
  expect(await page.locator("[data-page]").count()).toBeLessThan(30);
  await see(`of ${pages.toLocaleString("en")}`);
  expect(await page.locator(`[data-page="${pages}"]`).textContent()).toBe(
    await itemText(project, "huge", { page: pages }),
  );
  // Scrolling back fetches earlier pages, and the text does not jump when they come.
  const text = page.getByRole("region", { name: "The book’s text" });
  const first = page.locator(`[data-page="${await page.locator("[data-page]").first().getAttribute("data-page")}"]`);
  await text.evaluate((element) => element.scrollTo(0, 0));
  await soon(() => text.evaluate((element) => element.scrollTop)).toBeGreaterThan(0);
  expect((await first.boundingBox()).y - (await text.boundingBox()).y).toSatisfy((gap) => gap > 0 && gap < 60);
  await reader.expectAccessible();

  await open("counts");
  await see("The words that weigh most");
  await press("r");
  await see("×2");

  await open("scan");
  await press("r");
  await soon(() => page.getByRole("img", { name: "Page 1" }).evaluate((image) => image.naturalWidth)).toBe(60);
});
