// Times the paper's whole recipe, from raw text to its table and a ranking, in Gleaner and in scikit-learn.
// Usage: PEER_PYTHON=... npx tsx bench/evaluation/recipe-speed.ts CORPUS GENRE
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installedPath } from "../../src/basics/installation.ts";
import { csvText } from "../../src/formats/table/spreadsheet-text.ts";
import { balanced, PYTHON, readGold } from "./corpus.ts";

const [corpus, genre] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "gleaner-bench-"));
const texts = join(corpus, "texts");
const labelFile = join(folder, "labels.csv");
const project = join(folder, "project");
const labels = balanced(readGold(corpus, genre), 1);
writeFileSync(labelFile, csvText(labels, ["id", "label"]));

function seconds(program: string, ...commands: string[][]): number {
  const start = performance.now();
  for (const command of commands) execFileSync(program, command, { stdio: "pipe", maxBuffer: 1e9 });
  return (performance.now() - start) / 1000;
}

const entry = installedPath("dist", "gleaner.js");
const inProject = [
  ["import", texts, "--catalogue", join(corpus, "catalogue.csv")],
  ["genre", "add", genre],
  ["labels", "import", genre, labelFile],
  ["evaluate", genre, "--recipe", "paper"],
  ["rank", genre, "--recipe", "paper"],
].map((command) => [entry, "-C", project, ...command]);
const gleaner = seconds(process.execPath, [entry, "init", project], ...inProject);
console.log(`${labels.length} labels. Gleaner: ${gleaner.toFixed(1)} s`);
const peer = seconds(PYTHON, [installedPath("bench", "evaluation", "scikit.py"), "recipe", texts, labelFile]);
console.log(`scikit-learn: ${peer.toFixed(1)} s, or ${(peer / gleaner).toFixed(1)} times as long`);
rmSync(folder, { recursive: true });
