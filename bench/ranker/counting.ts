// Times the counting of words on one core, with the texts already in memory.
// Usage: npx tsx bench/ranker/counting.ts FOLDER...
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { countWords } from "../../src/text/word-counts.ts";

for (const folder of process.argv.slice(2)) {
  const texts = readdirSync(folder).map((name) => readFileSync(join(folder, name)));
  const bytes = texts.reduce((sum, text) => sum + text.length, 0);
  const start = performance.now();
  const stored = texts.reduce((sum, text) => sum + countWords(text).counts.length, 0);
  const speed = bytes / 1000 / (performance.now() - start);
  console.log(`${folder}: ${speed.toFixed(0)} MB/s, counts ${((100 * stored) / bytes).toFixed(1)}% of the text`);
}
