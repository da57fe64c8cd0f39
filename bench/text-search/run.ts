// Times `search --text` on a collection from make-collection.ts, beside ripgrep, and checks that it misses nothing.
// Usage: npx tsx bench/text-search/run.ts COLLECTION PROJECT
// PROJECT is made if it does not exist. Every time is that of a whole command, unless the line says otherwise.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { installedPath } from "../../src/basics/installation.ts";
import { searchTexts } from "../../src/labels/search-texts.ts";
import { draw, seededRandom } from "../../src/learners/random.ts";
import { openProject } from "../../src/project/open.ts";

const [collection, folder] = process.argv.slice(2);
const texts = join(collection, "texts");
const REPORT_MEMORY = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.error(process.resourceUsage().maxRSS))`;
// Node reads the certificates that this names at every start, and a user's laptop has none.
const { NODE_EXTRA_CA_CERTS: _certificates, ...env } = process.env;

function timed(program: string, args: string[]): { ms: number; lines: string[]; stderr: string } {
  const start = performance.now();
  const { stdout, stderr, status } = spawnSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 29, env });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")}: ${stderr}`);
  return { ms: performance.now() - start, lines: stdout.split("\n").slice(0, -1), stderr };
}

const PROGRAM = [installedPath("dist", "gleaner.js"), "-C", folder];
const gleaner = (...args: string[]): ReturnType<typeof timed> => timed(process.execPath, [...PROGRAM, ...args]);

function withMemory(...args: string[]): void {
  const { ms, stderr, lines } = timed(process.execPath, ["--import", REPORT_MEMORY, ...PROGRAM, ...args]);
  const megabytes = Math.round(Number(stderr.trim().split("\n").at(-1)) / 1000);
  console.log(`${Math.round(ms)} ms, ${megabytes} MB, ${lines.length - 1} rows: ${args.join(" ")}`);
}

function summarise(name: string, times: number[]): void {
  const at = (share: number): number =>
    Math.round(times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1]);
  console.log(`${name}: median ${at(0.5)} ms, nine in ten within ${at(0.9)} ms, slowest ${at(1)} ms (${times.length})`);
}

function bytesIn(place: string, prefix = ""): number {
  const names = readdirSync(place, { recursive: true, encoding: "utf8" }).filter((name) => name.startsWith(prefix));
  return names
    .map((name) => statSync(join(place, name)))
    .reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0);
}

const random = seededRandom(1);
const originals = readdirSync(texts).filter((name) => name.startsWith("0-"));

/** Words in a row from a real book, in ASCII so that ripgrep needs no folding. */
function drawPhrase(words: number): string {
  for (;;) {
    const text = readFileSync(join(texts, draw(originals, random, 1)[0]), "utf8");
    const phrase = new RegExp(` ((?:[A-Za-z]+ ){${words}})`).exec(text.slice(Math.floor(random() * text.length)));
    if (phrase) return phrase[1].trim();
  }
}

if (!existsSync(folder)) {
  gleaner("init", folder);
  gleaner("import", texts, "--catalogue", join(collection, "catalogue.csv"));
}
const cache = join(folder, "cache");
for (const name of readdirSync(cache))
  if (name.startsWith("text-index")) rmSync(join(cache, name), { recursive: true });
withMemory("search", "--text", "set sail", "--limit", "50");
console.log(
  `text ${bytesIn(texts)} bytes, index ${((100 * bytesIn(cache, "text-index")) / bytesIn(texts)).toFixed(1)}% of that`,
);
summarise(
  "Starting and stopping alone",
  Array.from({ length: 10 }, () => gleaner("--version").ms),
);

const firstHits = (...patterns: string[]): number => gleaner("search", "--text", ...patterns, "--limit", "50").ms;
for (const words of [1, 2, 3, 6]) {
  summarise(
    `First 50 hits of ${words} words`,
    Array.from({ length: 30 }, () => firstHits(drawPhrase(words))),
  );
}
for (const pattern of ["*reis*", "voyag*", "wom?n", "qzxv", "qzxv*", "*qzxv*"]) {
  console.log(`First 50 hits of ${pattern}: ${Math.round(firstHits(pattern))} ms`);
}

const project = openProject(folder);
const times: Record<string, number[]> = {};
const note = (name: string, ms: number): void => {
  times[name] = [...(times[name] ?? []), ms];
};
let missed = 0;
let theirs = 0;
for (let trial = 0; trial < 12; trial++) {
  const phrase = drawPhrase(6);
  note("gleaner", gleaner("search", "--text", phrase).ms);
  const start = performance.now();
  const hits = await searchTexts(project, [phrase]);
  note("the library, in a running program", performance.now() - start);
  note("rg -F, which misses other cases and line ends", timed("rg", ["-F", phrase, texts]).ms);
  note("rg -iF, which misses line ends", timed("rg", ["-iF", phrase, texts]).ms);
  const expression = `\\b${phrase.replaceAll(" ", "\\W+")}\\b`;
  const same = timed("rg", ["-iU", "--no-unicode", "--count-matches", expression, texts]);
  note("rg -iU with any punctuation between the words", same.ms);
  for (const [path, count] of same.lines.map((line) => line.split(/:(?=\d+$)/))) {
    theirs += Number(count);
    missed += Math.max(0, Number(count) - hits.filter(({ id }) => id === basename(path, ".txt")).length);
  }
}
await project.close();
for (const [name, taken] of Object.entries(times)) summarise(`All hits of six words, ${name}`, taken);
console.log(`Of ripgrep's ${theirs} hits, ${missed} were missed.`);

withMemory("search", "--text", "weighed anchor", "--fuzzy", "--limit", "50");
withMemory("search", "--text", "weighed anchor", "--fuzzy");
withMemory("search", "--text", "*reis*");
withMemory("search", "--text", "the", "--per-decade");
