import { expect, test } from "vitest";
import { exportLabels } from "../src/labels/files/export-labels.ts";
import { openTab, soon, startWorkbench, visit } from "../test/browser.fixture.ts";
import { gleaner } from "../test/gleaner.fixture.ts";
import { travelStudy } from "../test/study.fixture.ts";

async function reviewing() {
  const { project, books } = await travelStudy(60);
  const server = await startWorkbench(project.folder, "--port", "0");
  const reader = await visit(server.address);
  await reader.shown();
  const labels = () =>
    exportLabels(project, "travel")
      .slice(3)
      .map(({ id, label }) => `${id} ${label}`);
  const judge = async (key, who = reader) => {
    const id = await who.shown();
    await who.press(key);
    return id;
  };
  return { project, books, server, reader, labels, judge };
}

test("verdicts outlast a killed server, a closed tab and a lost reply, and are stored once", async () => {
  const { project, server, reader, labels, judge } = await reviewing();
  const context = reader.page.context();
  await server.kill();
  const one = await judge("y");
  await reader.see("Yes, not saved yet");
  await reader.press("z");
  await judge("n");
  await reader.see("This browser keeps 3 changes");
  await reader.expectAccessible();
  expect(labels()).toEqual([]);

  expect((await startWorkbench(project.folder)).address).toBe(server.address);
  await reader.see("No, saved");
  expect(labels()).toEqual([`${one} yes`, `${one} withdrawn`, `${one} no`]);

  await reader.page.route("**/api/verdicts*", async (route) => {
    await route.fetch();
    await route.abort();
  });
  const two = await judge("y");
  await reader.see("This browser keeps 1 change");
  await reader.page.unrouteAll({ behavior: "ignoreErrors" });
  await reader.page.route("**/api/verdicts*", (route) => route.abort());
  const three = await judge("n");
  await reader.page.close();
  const reopened = await openTab(context, new URL(server.address).origin);
  await reopened.see("All saved");
  expect(labels().slice(3)).toEqual([`${two} yes`, `${three} no`]);
});

test("two tabs and the command line lose nothing, and retraining leaves the screen alone", async () => {
  const { project, reader, labels, judge } = await reviewing();
  const { page } = reader;
  const other = await openTab(page.context(), new URL(page.url()).origin);
  const id = await reader.shown();
  const before = await page.locator("article").innerHTML();
  await other.shown();
  await other.press("s");
  const sent = [`${await judge("y", other)} yes`, `${await judge("n", other)} no`];
  await other.see("No, saved");
  const [last] = gleaner(project.folder, "rank", "travel").rows.slice(-1);
  expect(gleaner(project.folder, "label", "travel", last.id, "yes").status).toBe(0);
  await reader.see("5 found in 6 judged");
  await page.locator('.learning[data-on="false"]').waitFor({ state: "attached" });
  expect(await page.locator("article").innerHTML()).toBe(before);
  await judge("n");
  await soon(labels).toEqual([...sent, `${last.id} yes`, `${id} no`]);

  const next = await reader.shown();
  await page.goBack();
  await soon(() => page.locator(".standing .badge").textContent()).toBe("No");
  await page.reload();
  expect(await reader.shown()).toBe(id);
  await page.goForward();
  await soon(() => reader.shown()).toBe(next);

  await page.keyboard.down("n");
  await reader.shown();
  await page.keyboard.down("n");
  await page.keyboard.up("n");
  await reader.see("All saved");
  expect(labels().slice(4)).toEqual([`${next} no`]);

  const stranger = await visit(page.url());
  await stranger.see("This link does not open the project");
});
