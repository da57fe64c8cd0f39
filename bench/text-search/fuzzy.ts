// Looks for words and phrases of clean books on the same line of a misread copy, with and without `--fuzzy`.
// Usage: npx tsx bench/text-search/fuzzy.ts CLEAN_TEXTS MISREAD_TEXTS
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { draw, seededRandom } from "../../src/learners/random.ts";
import { matchesIn } from "../../src/search/text/matches.ts";
import { compilePatterns } from "../../src/search/text/patterns.ts";

const [clean, misread] = process.argv.slice(2);
const TRIALS = 500;
const random = seededRandom(1);
const names = readdirSync(clean);

function countHits(text: string, pattern: string, fuzzy: boolean): number {
  const utf8 = Buffer.from(text);
  const read = (start: number, end: number): Buffer => utf8.subarray(start, end);
  return [...matchesIn({ read }, compilePatterns({ patterns: [pattern], fuzzy }), 0, utf8.length)].length;
}

for (const [name, shape] of [
  ["a word of six letters or more", / ([a-z]{6,}) /],
  ["three words", / ((?:[a-z]+ ){3})/],
  ["six words", / ((?:[a-z]+ ){6})/],
] as const) {
  const totals = { trials: 0, exact: 0, fuzzy: 0, ownHits: 0, allHits: 0 };
  while (totals.trials < TRIALS) {
    const [book] = draw(names, random, 1);
    const [text, copy] = [clean, misread].map((folder) => readFileSync(join(folder, book), "utf8"));
    const lines = text.split("\n");
    const at = Math.floor(random() * lines.length);
    const pattern = shape.exec(lines[at])?.[1];
    if (!pattern) continue;
    const line = copy.split("\n")[at];
    totals.trials++;
    totals.exact += Math.min(1, countHits(line, pattern, false));
    totals.fuzzy += Math.min(1, countHits(line, pattern, true));
    totals.ownHits += countHits(text, pattern, false);
    totals.allHits += countHits(text, pattern, true);
  }
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  console.log(
    `${name}: found ${percent(totals.exact / TRIALS)} as typed, ${percent(totals.fuzzy / TRIALS)} with --fuzzy. ` +
      `In the clean book, ${percent(1 - totals.ownHits / totals.allHits)} of the fuzzy hits are spelt otherwise.`,
  );
}
