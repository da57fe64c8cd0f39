import { join } from "node:path";
import { expect, test } from "vitest";
import { countItems } from "../src/catalogue/items.ts";
import { listAnnotators } from "../src/labels/annotators.ts";
import { exportLabels } from "../src/labels/files/export-labels.ts";
import { listGenres } from "../src/labels/genres.ts";
import { importCollection } from "../src/tasks/import-collection.ts";
import { soon, startWorkbench, visit } from "../test/browser.fixture.ts";
import { writeFiles } from "../test/gleaner.fixture.ts";
import { travelStudy } from "../test/study.fixture.ts";

const scanOf = (barcode) => `http://data.onb.ac.at/ABO/%2B${barcode}`;

test("all that the command line can take back can be taken back in the browser", async () => {
  const { project, folder, books } = await travelStudy(24);
  const volumes = ["Z178376102", "Z162416308"];
  const binding = ". ;' ^ i\n- ,. ~ 1l\n".repeat(60);
  writeFiles(folder, {
    [`volumes/${volumes[0]}.txt`]: "Erster Theil der Reise",
    [`volumes/${volumes[1]}.txt`]: `${binding}${"Anderer Theil, worinnen die Rückreise beschrieben wird.\n".repeat(400)}`,
    "volumes.csv": `Systemnummer,Volltext,Titel,Barcode\n1,${volumes.map(scanOf).join(";")},Reise,${volumes.join(";")}\n`,
    ...Object.fromEntries(Array.from({ length: 320 }, (_, at) => [`lists/a${at}.txt`, ""])),
    "lists/ticks.csv": `id,Reise?,title\n${books[1].id},x,\n${books[2].id},,\n`,
    "lists/verdicts.csv": `id,label\n${books[0].id},no\n${books[1].id},no\n`,
  });
  await importCollection(project, [join(folder, "volumes")], { catalogues: [join(folder, "volumes.csv")] });
  const reader = await visit((await startWorkbench(project.folder, "--port", "0")).address);
  const { page, press, see, click } = reader;
  const confirm = async (button, answer) => {
    await click(button);
    await click(answer);
    await page.locator("dialog").first().waitFor({ state: "detached" });
  };

  // A volume links to its own scan, and opens at its text and not at its binding.
  await reader.open(`/review?id=${volumes[1]}`);
  await reader.shown();
  const linksUnder = (name) =>
    page
      .locator(".facts > div", { hasText: name })
      .locator("a")
      .evaluateAll((all) => all.map(({ href }) => href));
  expect([await linksUnder("Link"), await linksUnder("Volltext")]).toEqual([[scanOf(volumes[1])], volumes.map(scanOf)]);
  expect((await page.locator(".excerpts .prose").first().textContent()).indexOf("Anderer")).toBeLessThan(100);

  await confirm("Remove from the project", "Remove it");
  await see("is not in the project any more");
  await press("5");
  await see("25 items");
  for (const section of ["Sources", "Imported labels", "Removed"])
    await page.locator("summary", { hasText: section }).click();
  await page.getByRole("button", { name: `Restore ${volumes[1]}` }).waitFor();
  await reader.expectAccessible();
  await click(`Restore ${volumes[1]}`);
  await see("26 items");
  await confirm(/^Remove .*volumes$/, "Remove it");
  expect(countItems(project)).toBe(24);

  // A label file is found among many, refused in the browser's words, previewed, added and taken back.
  await click("Add labels from a file…");
  await page.getByLabel("Label file").fill(join(folder, "lists/ticks.csv"));
  await click("Preview");
  expect(await page.locator("dialog .problem").textContent()).toMatch(/^(?!.*--).*Column of verdicts/s);
  await click("Choose…");
  await click(/Show more of the other 22/);
  await click("verdicts.csv");
  await click("Preview");
  await page.getByRole("row", { name: `${books[0].id} Yes No` }).waitFor();
  expect(exportLabels(project, "travel")).toHaveLength(3);
  await click("Add, and overrule 1 verdict");
  await see("Added 2 labels");
  await press("Escape");
  await confirm("Take back import 2", "Take it back");
  await see(`${books[0].id} from no to yes`);

  const genres = () => listGenres(project).map(({ name }) => name);
  await click("Edit travel");
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("voyages");
  await click("Save");
  await click("Edit voyages");
  await confirm("Undo the last edit…", "Undo it");
  await click("Edit travel");
  await confirm("Remove…", "Remove it");
  expect(genres()).toEqual([]);
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("typed first");
  await page.getByLabel("Start from").selectOption("travel-de");
  expect(await page.getByRole("textbox", { name: "Name", exact: true }).inputValue()).toBe("typed first");
  await click("Restore travel");
  await page.getByRole("button", { name: "Edit travel" }).waitFor();

  await click("Team", "link");
  const [{ name }] = listAnnotators(project);
  await click(`Rename ${name}`);
  await page.getByLabel("New name").fill("Reader A");
  await press("Enter");
  await soon(() => listAnnotators(project)).toMatchObject([{ name: "Reader A" }]);
  await confirm("Undo the last renaming…", "Undo it");
  expect(listAnnotators(project)).toMatchObject([{ name }]);

  await page.getByLabel("Let guests in at").selectOption("127.0.0.1");
  await click("Share");
  await page.getByLabel("A guest’s name").waitFor();
});
