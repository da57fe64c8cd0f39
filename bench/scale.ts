// Times each command on a collection from make-collection.ts, through the command line and through the library.
// Usage: npx tsx bench/scale.ts COLLECTION PROJECT [FURTHER_COLLECTION]
// An existing PROJECT, such as one from make-pages.ts, is used as it is, and COLLECTION is then ignored.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { installedPath } from "../src/basics/installation.ts";
import * as library from "../src/index.ts";

const [collection, folder, further] = process.argv.slice(2);
const REPORT_MEMORY = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.error(process.resourceUsage().maxRSS))`;

function megabytesIn(place: string): number {
  const files = readdirSync(place, { recursive: true, encoding: "utf8" }).map((name) => statSync(join(place, name)));
  return Math.round(files.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0) / 1e6);
}

function command(...args: string[]): void {
  const start = performance.now();
  const node = ["--import", REPORT_MEMORY, installedPath("dist", "gleaner.js"), "-C", folder];
  const { status, stderr } = spawnSync(process.execPath, [...node, ...args], { encoding: "utf8", maxBuffer: 2 ** 30 });
  if (status !== 0) throw new Error(stderr);
  const memory = Math.round(Number(stderr.trim().split("\n").at(-1)) / 1000);
  console.log(`${Math.round(performance.now() - start)} ms\t${memory} MB\tgleaner ${args.join(" ")}`);
}

async function call(name: string, work: () => unknown): Promise<void> {
  const start = performance.now();
  await work();
  console.log(`${Math.round(performance.now() - start)} ms\t\t${name}`);
}

const sourcesOf = (place: string): string[] => [join(place, "texts"), "--catalogue", join(place, "catalogue.csv")];

if (!existsSync(folder)) {
  command("init", folder);
  command("import", ...sourcesOf(collection));
  console.log(`text ${megabytesIn(join(collection, "texts"))} MB, cache ${megabytesIn(join(folder, "cache"))} MB`);
  command("genre", "add", "travel", "--preset", "travel-de");
  command("labels", "import", "travel", join(collection, "labels.csv"));
}

const project = library.openProject(folder);
const [{ id }] = library.listItems(project, { limit: 1 });
const [{ name: genre, judgedBy }] = library.listGenres(project);
const isText = judgedBy === "text";
const [pattern, where] = isText ? ["*stadt*", "place=*17"] : ["daily", "state=*17"];
for (const line of [
  "--version",
  `label ${genre} ${id} no`,
  `rank ${genre}`,
  `rank ${genre} --top 200`,
  "status",
  "items",
  "items --year 1850-1859 --limit 100",
  `items --where ${where} --limit 100`,
  `search ${pattern} --limit 100`,
  `labels export ${genre}`,
  `labels agreement ${genre}`,
  `discovery ${genre} --by century`,
  `export ${genre} --format csv`,
  `sample ${genre} --size 100`,
  `recall ${genre}`,
  "backup",
  "check",
  ...(isText
    ? [`search --genre ${genre}`, `rank ${genre} --top 200 --by century`, `evaluate ${genre} --model default`]
    : []),
]) {
  command(...line.split(" "));
}
if (isText) {
  command("report", genre, "--model", "default", "--out", join(folder, "report.html"));
}
if (further) {
  command("import", ...sourcesOf(further));
  command("rank", genre, "--top", "200");
}

if (isText)
  await call("search by the genre's patterns, first 100", () => library.search(project, [], { genre, limit: 100 }));
for (const typed of [pattern, "*e*"]) {
  await call(`search for ${typed}, first 100`, () => library.search(project, [typed], { limit: 100 }));
}
await call("listItems, 100 deep in the list", () =>
  library.listItems(project, { offset: library.countItems(project) - 100 }),
);
await call("listItems by year, first 100", () => library.listItems(project, { year: "1850-1859", limit: 100 }));
await call("listItems by a catalogue column, first 100", () =>
  library.listItems(project, { where: [where], limit: 100 }),
);
await call("status", () => library.status(project));
await call("addLabel", () => library.addLabel(project, genre, { id, verdict: "yes" }));
await call("rank, first 200", () => library.rank(project, genre, { top: 200 }));
await project.close();
