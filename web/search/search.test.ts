import { expect, test } from "vitest";
import { exportLabels } from "../../src/labels/files/export-labels.ts";
import { addGenre } from "../../src/labels/genres.ts";
import { searchTexts } from "../../src/labels/search-texts.ts";
import { report } from "../../src/publishing/report/report.ts";
import { bookText } from "../../test/books.fixture.ts";
import { soon, startWorkbench, visit } from "../../test/browser.fixture.ts";
import { importedProject } from "../../test/gleaner.fixture.ts";

test("a remembered phrase is found, judged from its hit, and read where it stands", { timeout: 200_000 }, async () => {
  const long = (seed) => bookText(seed, { words: 20_000 });
  const { project } = await importedProject({
    "books/a.txt": `${bookText(1)} <b>we</b> set\nsail at dawn`,
    "books/b.txt": `Set sail. ${long(2)} and fet fail again ${long(3)}`,
    "catalogue.csv": "id,title,year\na,First,1701\nb,Second,1755\n",
  });
  addGenre(project, "travel");
  const { address } = await startWorkbench(project.folder, "--port", "0");
  const reader = await visit(address);
  const { page, press, see } = reader;
  await reader.fill("searchbox", "Words to look for", '"set sail"');
  await press("Enter");
  await reader.use("link", "search the texts");
  await see("2 hits in 2 items");
  expect(await page.locator(".hit-line").first().textContent()).toContain("<b>we</b> set sail at dawn");

  await page.getByRole("button", { name: "Yes" }).nth(1).waitFor();
  await press("j", "n");
  await page.locator('.hits .badge:text("No")').waitFor();
  await press("z");
  await page.locator(".hits .badge").waitFor({ state: "detached" });
  await page.getByRole("button", { name: "Yes" }).first().click();
  await page.getByLabel("Spelling").selectOption("yes");
  await page.getByText("3 hits in 2 items").click();
  expect(await page.getByRole("row", { name: /1750s/ }).textContent()).toBe("1750s21 of 150.0");
  await reader.expectAccessible();

  await page.getByRole("link", { name: /fet fail/ }).click();
  await see("2 of 2");
  const current = page.locator("mark.current");
  expect(await current.textContent()).toBe("fet fail");
  const text = await page.getByRole("region", { name: "The book’s text" }).boundingBox();
  await soon(async () => (await current.boundingBox()).y - text.y).toSatisfy((gap) => gap > 0 && gap < 150);
  await press("u");
  await soon(() => exportLabels(project, "travel").map(({ id, label, origin }) => [id, label, origin].join())).toEqual(
    expect.arrayContaining(["a,yes,search", "b,unsure,search"]),
  );
});

test("in a genre of passages, a verdict from a hit goes to the hit's page", { timeout: 200_000 }, async () => {
  const { project } = await importedProject({
    "books/a.txt": `${bookText(1, { words: 2000 })} set sail ${bookText(2)}`,
  });
  addGenre(project, "journeys", { byPassage: true });
  const reader = await visit((await startWorkbench(project.folder, "--port", "0")).address);
  await reader.page.getByRole("link", { name: "Search", exact: true }).click();
  await reader.fill("searchbox", "Word or phrase", "set sail");
  await reader.press("Enter");
  await reader.click("Yes");
  const [{ page }] = await searchTexts(project, ["set sail"]);
  expect(page).toBeGreaterThan(1);
  await soon(() => exportLabels(project, "journeys")).toMatchObject([{ page, label: "yes", origin: "search" }]);
  await reader.page.locator("a.hit-line").click();
  expect(await reader.page.locator("mark.current").textContent()).toBe("set sail");
  expect((await report(project, "journeys")).files["finds.csv"]).toContain(`Page ${page}`);
});
