// How soon passages are ready in a large collection, and how soon a verdict gives a fresh ranking. Compile first.
// Usage: npx tsx bench/passages/speed.ts TEXTS PROJECT [--verse]. A new PROJECT is imported first, which is not timed.
import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { addGenre } from "../../src/labels/genres.ts";
import { selectPassage } from "../../src/labels/passages.ts";
import { prepareGenre } from "../../src/labels/prepare-genre.ts";
import { addLabel } from "../../src/labels/record.ts";
import { initProject, openProject } from "../../src/project/open.ts";
import { LiveRanking } from "../../src/review/live-ranking.ts";
import { importCollection } from "../../src/tasks/import-collection.ts";
import { describeUnits, rankableUnits } from "../../src/units/units.ts";

const [texts, folder, flag] = process.argv.slice(2);
if (!existsSync(folder)) {
  const fresh = initProject(folder);
  await importCollection(fresh, [texts]);
  await fresh.close();
  console.log("Imported. Run it again to measure, so that the import's memory does not count.");
  process.exit();
}
const cache = join(folder, "cache");
const cached = (): string[] => readdirSync(cache).filter((name) => /^(lines|verse-in|units-textPage)/.test(name));
for (const name of cached()) rmSync(join(cache, name));
const project = openProject(folder);
const bytes = project.database.value<number>("SELECT sum(size) FROM files") as number;

async function timed<Result>(what: string, work: () => Promise<Result>, isReading = false): Promise<Result> {
  const start = performance.now();
  const before = process.cpuUsage();
  const result = await work();
  const seconds = (performance.now() - start) / 1000;
  const { user, system } = process.cpuUsage(before);
  const rate = isReading ? `, ${(bytes / 1e6 / seconds).toFixed(0)} MB/s` : "";
  console.log(`${what}: ${seconds.toFixed(2)} s (${((user + system) / 1e6).toFixed(2)} s of CPU)${rate}`);
  return result;
}

const genre = addGenre(project, `g${Date.now()}`, { byPassage: true, preset: flag ? "verse" : undefined });
await timed("Dividing into pages", () => prepareGenre(project, genre.name), true);
const units = rankableUnits(project, genre);
async function judge(unit: number, isWanted: boolean): Promise<void> {
  const [{ id, page }] = describeUnits(project, genre, [unit]);
  const passage = isWanted
    ? await selectPassage(project, id, { page, firstLine: 1, lastLine: 6 }).catch(() => undefined)
    : undefined;
  addLabel(project, genre.name, { id, page, passage, verdict: isWanted ? "yes" : "no" });
}
for (let at = 1; at <= 10; at++) await judge(units[Math.floor((at * units.length) / 11)], true);
const live = new LiveRanking(project, genre);
let head = await timed("The first ranking", () => live.rank(), true);
for (const verdicts of [1, 1, 1, 1, 500, 1, 1]) {
  for (const [at, { unit }] of head.candidates.slice(0, verdicts).entries()) await judge(unit, at % 4 === 0);
  await project.backgroundWorkDone();
  head = await timed(`A ranking after ${verdicts} more`, () => live.rank());
}
const cacheBytes = cached().reduce((sum, name) => sum + statSync(join(cache, name)).size, 0);
console.log(`${units.length} pages, ${(bytes / 1e6).toFixed(0)} MB; cache ${(cacheBytes / 1e6).toFixed(0)} MB`);
console.log(`Peak memory: ${(process.resourceUsage().maxRSS / 1024).toFixed(0)} MB`);
await project.close();
