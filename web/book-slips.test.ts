import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listItems } from "../src/catalogue/items.ts";
import { exportLabels } from "../src/labels/files/export-labels.ts";
import { addGenre, genreNamed } from "../src/labels/genres.ts";
import { addLabel } from "../src/labels/record.ts";
import { listSamples } from "../src/labels/samples.ts";
import { importCollection } from "../src/tasks/import-collection.ts";
import { openTab, soon, startWorkbench, visit } from "../test/browser.fixture.ts";
import { travelStudy } from "../test/study.fixture.ts";

async function reviewing(count) {
  const study = await travelStudy(count);
  const server = await startWorkbench(study.project.folder, "--port", "0");
  const reader = await visit(server.address);
  await reader.shown();
  const rows = () => exportLabels(study.project, "travel").slice(3);
  return { ...study, server, reader, rows, labels: () => rows().map(({ id, label }) => `${id} ${label}`) };
}

test("slips of the hand neither misplace nor lose a verdict on a book", async () => {
  const { project, folder, server, reader, rows, labels } = await reviewing(24);
  const { page, press, see, saved } = reader;
  const button = (name) => page.getByRole("button", { name });

  // A double click judges one book.
  const first = await reader.shown();
  await reader.doubleClick(button(/^Yes/), () => soon(reader.shown).not.toBe(first));
  await saved();
  expect(labels()).toEqual([`${first} yes`]);

  // Enter after a click on Undo takes back nothing more.
  const second = await reader.shown();
  await press("n");
  await reader.click(/^Undo/);
  await press("Enter");
  await saved();
  expect(labels().slice(1)).toEqual([`${second} no`, `${second} withdrawn`]);

  // A note outlasts a skip and a reload, and goes with the verdict.
  await reader.write("c", "look at the preface");
  await reader.click(/^Skip/);
  await press("z");
  await soon(() => page.getByLabel("Note").inputValue()).toBe("look at the preface");
  await reader.write("c", "a sermon after all");
  await page.reload();
  await reader.shown();
  await soon(() => page.getByLabel("Note").inputValue()).toBe("a sermon after all");
  await press("n");
  await saved();
  expect(rows().at(-1)).toMatchObject({ id: second, label: "no", note: "a sermon after all" });

  // A note after the verdict is stored with it, and one undo takes back both.
  await page.goBack();
  await soon(reader.shown).toBe(second);
  await reader.write("c", "funeral sermon");
  await press("Enter");
  await soon(() => rows().at(-1)).toMatchObject({ id: second, label: "no", note: "funeral sermon" });
  await press("z");
  await soon(() => page.locator(".standing .badge").count()).toBe(0);

  // Typing on after a search stays in the field.
  await saved();
  const before = labels();
  await press("2", "/");
  await page.keyboard.type("an\nony\nmous journey\nyn");
  expect(await page.getByRole("searchbox").inputValue()).toBe("anonymous journeyyn");
  expect(labels()).toEqual(before);

  // A verdict stays with the book on the screen, though an import gives its id to another.
  await reader.click("Review", "link");
  const judged = await reader.shown();
  const other = listItems(project).findLast(({ id }) => id !== judged).id;
  const file = (id) => join(folder, "books", `${id}.txt`);
  await server.kill();
  await press("u");
  await see("Unsure, not saved yet");
  const context = page.context();
  await page.close();
  for (const [from, to] of [
    [judged, "spare"],
    [other, judged],
    ["spare", other],
  ])
    renameSync(file(from), file(to));
  await importCollection(project, [join(folder, "books")]);

  // What was judged while the server was down does not come up again, even before it has been sent.
  await startWorkbench(project.folder);
  await context.route("**/api/verdicts*", (route) => route.abort());
  const reopened = await openTab(context, new URL(server.address).origin);
  expect(await reopened.shown()).not.toBe(other);
  await context.unrouteAll();
  await reopened.saved();
  expect(labels().at(-1)).toBe(`${other} unsure`);

  // A double click draws one sample.
  await reopened.open("/review?queue=sample");
  await reopened.page.getByLabel("How many books").fill("3");
  await reopened.page.getByRole("button", { name: "Draw the sample" }).dblclick();
  await reopened.see("Blind");
  expect(listSamples(project, genreNamed(project, "travel"))).toHaveLength(1);

  // At a tablet's width the author, the year and the search box keep their room.
  await reopened.page.setViewportSize({ width: 768, height: 1024 });
  await reopened.shown();
  expect(
    await reopened.page
      .locator(".byline > p")
      .first()
      .evaluate((line) => line.scrollWidth - line.clientWidth),
  ).toBe(0);
  await reopened.press("/");
  await reopened.page.keyboard.insertText("the");
  await reopened.see(/^1 of/);
  expect((await reopened.page.getByRole("searchbox").boundingBox()).width).toBeGreaterThan(180);

  // Enter goes to the next hit, and the reader keeps its place through a cleared search and Esc.
  await reopened.press(...Array(90).fill("Enter"));
  await reopened.see(/^91 of/);
  const place = reopened.page.locator(".place");
  await soon(() => place.textContent()).not.toMatch(/^Page 1 /);
  await reopened.press("ControlOrMeta+a", "Delete", "Escape");
  await soon(() => reopened.page.locator("mark.hit").count()).toBe(0);
  const leftAt = await place.textContent();
  expect(leftAt).not.toMatch(/^Page 1 /);
  await reopened.press("Escape", "r");
  await soon(() => place.textContent()).toBe(leftAt);
});

test("the corpus finds, lists and exports what was asked for, with tags and corrections", async () => {
  const { project, folder, books, reader, rows } = await reviewing(40);
  const { page, press, see } = reader;
  const listed = () => page.locator(".units td:first-child small").allTextContents();
  const expectListed = (ids) => soon(async () => (await listed()).map((line) => /book-\d+/.exec(line)[0])).toEqual(ids);
  const search = async (words) => {
    await page.getByRole("searchbox").fill(words);
    await press("Enter");
  };

  const id = await reader.shown();
  await reader.write("g", "Fiction, sea");
  await press("Enter", "e");
  await page.getByLabel("Author").fill("Zeiller, Martin");
  await page.getByLabel("Year").fill("1601");
  await page.getByLabel("Title", { exact: true }).fill("Reyßbuch / Durch Hoch & Nider Teutschland?");
  await press("Enter");
  await see("Zeiller, Martin · 1601");
  await page.locator("dialog").waitFor({ state: "detached" });
  await press("n");
  await reader.saved();
  expect(rows()).toMatchObject([{ id, label: "no", tags: "fiction; sea" }]);
  const catalogue = join(folder, "catalogue.csv");
  writeFileSync(catalogue, readFileSync(catalogue, "utf8").replaceAll("Anonymous", "Unknown"));
  await importCollection(project, [join(folder, "books")], { catalogues: [catalogue] });

  await press("2");
  for (const words of ["zeiller", "Reyßbuch / Durch Hoch & Nider Teutschland?", "1601 teutsch* martin"]) {
    await search("zeiller unknown");
    await see("No book fits");
    await search(words);
    await expectListed([id]);
  }
  expect(await reader.download(/^CSV/)).toMatchObject([
    {
      id,
      verdict: "no",
      year: "1601",
      author: "Zeiller, Martin",
      tags: "fiction; sea",
      corrected: "author; title; year",
    },
  ]);
  const last = books.findLast((book) => book.id !== id);
  await search(last.title);
  await soon(() => page.locator(".units a").first().textContent()).toBe(last.title);

  addLabel(project, "travel", { id: last.id, verdict: "no", annotator: "Reader B" });
  for (const [filters, count] of [
    ["verdict=unread", 35],
    ["verdict=unread&annotator=Reader+B", 39],
    ["corrected=yes", 1],
  ]) {
    await reader.open(`/corpus?${filters}`);
    await see(new RegExp(`^${count} books?$`));
  }
  await reader.open("/corpus?verdict=unread&origin=model");
  await see("No book fits");
  await reader.open("/corpus?order=latest");
  await see(/^40 books$/);
  const exported = await reader.download(/^CSV/);
  await expectListed(exported.map((row) => row.id));
  expect([exported[0].id, exported.at(-1).verdict]).toEqual([last.id, "unreviewed"]);

  // The list scrolls by key, and is found again as it was left.
  await page.reload();
  await see(/^40 books$/);
  const scrolled = () => page.locator(".scroller").evaluate(({ scrollTop }) => scrollTop);
  await press("End");
  await page.waitForFunction(() => {
    const { scrollTop, clientHeight, scrollHeight } = document.querySelector(".scroller");
    return scrollTop + clientHeight >= scrollHeight - 1;
  });
  await page.locator(".units a").last().click();
  await reader.shown();
  await page.goBack();
  await soon(scrolled).toBeGreaterThan(1000);

  // A chart follows the window's width, and one that cannot be loaded leaves the rest of the page.
  await press("3");
  const chart = page.getByRole("img", { name: "Finds per decade" });
  await chart.waitFor();
  await press("PageDown");
  await soon(scrolled).toBeGreaterThan(0);
  await page.setViewportSize({ width: 768, height: 1024 });
  await soon(async () => Number(await chart.getAttribute("width"))).toBeGreaterThan(650);
  await page.route("**/assets/plots-*", (route) => route.abort());
  await page.reload();
  await see("This chart cannot be shown");
  await reader.click("fiction", "link");
  await expectListed([id]);

  addGenre(project, "sermon");
  await reader.open("/corpus?genre=sermon");
  await see(/^40 books$/);
  await reader.open("/");
  expect(await page.getByLabel("Genre").inputValue()).toBe("sermon");
});
