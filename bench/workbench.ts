// Times the workbench in Chromium, as a reader meets it: npx tsx bench/workbench.ts FOLDER COLUMN
// FOLDER holds texts/, catalogue.csv and gold.csv, in which COLUMN gives each book's true label.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import Papa from "papaparse";
import { chromium } from "playwright-core";
import { installedPath } from "../src/basics/installation.ts";
import { addGenre } from "../src/labels/genres.ts";
import { addLabel } from "../src/labels/record.ts";
import { closing, initProject } from "../src/project/open.ts";
import { importCollection } from "../src/tasks/import-collection.ts";

const VERDICTS = 40;
/** Far quicker than anyone reads, so that the model is retraining throughout. */
const PAUSE_MS = 200;

/** Notes when a book is first painted, and how long after each key the next one is. */
const STOPWATCH = `
  let [pressed, last] = [0];
  window.times = [];
  addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  new MutationObserver(() => {
    const book = document.querySelector(".excerpts");
    if (!book || book === last) return;
    last = book;
    requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - pressed)));
  }).observe(document, { childList: true, subtree: true });`;

const [data, column] = process.argv.slice(2);
const gold = Papa.parse<Record<string, string>>(readFileSync(join(data, "gold.csv"), "utf8"), { header: true }).data;
const isWanted = new Set(gold.filter((row) => row[column] === "yes").map(({ id }) => id));
const folder = mkdtempSync(join(tmpdir(), "gleaner-bench-"));
await closing(initProject(folder), async (project) => {
  await importCollection(project, [join(data, "texts")], { catalogues: [join(data, "catalogue.csv")] });
  addGenre(project, column);
  for (const id of [...isWanted].slice(0, 5)) addLabel(project, column, { id, verdict: "yes" });
});

const executablePath = execFileSync(process.execPath, [installedPath("scripts", "browser.js")], {
  encoding: "utf8",
}).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
await page.addInitScript(STOPWATCH);
const painted = async (books: number): Promise<void> => {
  while ((await page.evaluate<number>("times.length")) < books) await setTimeout(20);
};
const began = performance.now();
const server = spawn(process.execPath, [installedPath("dist", "gleaner.js"), "review", folder, "--port", "0"]);
try {
  const address = String(await once(server.stdout, "data")).trim();
  const listening = performance.now() - began;
  await page.goto(address);
  for (let shown = 1; shown <= VERDICTS; shown++) {
    await painted(shown);
    await setTimeout(PAUSE_MS);
    await page.keyboard.press(isWanted.has(new URL(page.url()).searchParams.get("id") ?? "") ? "y" : "n");
  }
  await page.getByText("All saved").waitFor();
  const [coldStart, ...afterKeys] = await page.evaluate<number[]>("times");
  await setTimeout(1000);
  await page.goto(address);
  await painted(1);
  const [warmStart] = await page.evaluate<number[]>("times");
  const percentile = (share: number): number =>
    afterKeys.toSorted((a, b) => a - b)[Math.ceil(share * afterKeys.length) - 1];
  const figures = {
    "command to address": listening,
    "address to first book, no model yet": coldStart,
    "address to first book, server running": warmStart,
    "key to next book, median": percentile(0.5),
    "key to next book, 95th percentile": percentile(0.95),
  };
  for (const [name, ms] of Object.entries(figures)) console.log(`${name}: ${Math.round(ms)} ms`);
} finally {
  server.kill();
  await Promise.all([once(server, "close"), browser.close()]);
  rmSync(folder, { recursive: true, force: true });
}
