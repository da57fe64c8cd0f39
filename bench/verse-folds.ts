// Cross-validates the verse detector and Aida by newspaper title, through `gleaner poems --model`:
// npx tsx bench/verse-folds.ts NEWSPAPERS BOOKS...
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { VerseExample } from "../src/image/verse/lessons.ts";
import { modelOf } from "../src/image/verse/model.ts";
import { aidaTrainer } from "../training/aida-model.ts";
import { namedFolders } from "../training/folders.ts";
import { examplesOfScan, readScans, type Scan } from "../training/newspapers.ts";
import { pretrain } from "../training/recipe.ts";
import { typesetExamples } from "../training/typeset-examples.ts";
import { ALTERATIONS, alter } from "./verse/alterations.ts";
import { printFigures } from "./verse/figures.ts";
import { type Finding, runPoems } from "./verse/run-poems.ts";

const FOLDS = 5;

const { newspapers, books } = namedFolders();
const pages = readScans(newspapers, "pages");
const snippets = readScans(newspapers, "snippets");
const examples = new Map<Scan, VerseExample[]>();
for (const scan of [...pages, ...snippets]) examples.set(scan, await examplesOfScan(scan));
const finish = pretrain(await typesetExamples(books), "image");
const trainAida = await aidaTrainer(snippets);

const scratch = mkdtempSync(join(tmpdir(), "verse-folds-"));
const runs: Record<string, Finding[]> = {};
function run(name: string, model: object, paths: string[], ...flags: string[]): void {
  const file = join(scratch, "model.json");
  writeFileSync(file, JSON.stringify(model));
  runs[name] = [...(runs[name] ?? []), ...runPoems(paths, ["--model", file, ...flags])];
}
const pathsOf = (scans: Scan[]): string[] => scans.map(({ path }) => path);

// Titles are dealt out in order of their verse, so that no fold has most of it.
const verseIn = (title: string): number => snippets.filter((scan) => scan.title === title && scan.wanted).length;
const titles = [...new Set([...examples.keys()].map(({ title }) => title))].sort((a, b) => verseIn(b) - verseIn(a));

for (let fold = 0; fold < FOLDS; fold++) {
  const leftOut = titles.filter((_, at) => at % FOLDS === fold);
  console.error(`Leaving out ${leftOut.join("; ")}`);
  const isLeftOut = ({ title }: Scan): boolean => leftOut.includes(title);
  const ownPages = pages.filter(isLeftOut);
  const ownSnippets = snippets.filter(isLeftOut);
  const model = modelOf({ image: finish([...examples].flatMap(([scan, own]) => (isLeftOut(scan) ? [] : own))) });
  const aida = trainAida(snippets.filter((scan) => !isLeftOut(scan)));
  run("snippets", model, pathsOf(ownSnippets), "--snippets");
  run("aida", aida, pathsOf(ownSnippets), "--snippets");
  run("pages", model, pathsOf(ownPages));
  run("recall first", model, pathsOf(ownPages), "--recall-first");
  for (const name of Object.keys(ALTERATIONS)) run(name, model, await alter(ownPages, name, scratch));
}
const typesetOnly = modelOf({ image: finish([]) });
run("snippets, typeset only", typesetOnly, pathsOf(snippets), "--snippets");
run("pages, typeset only", typesetOnly, pathsOf(pages));
rmSync(scratch, { recursive: true });
printFigures(runs, pages, snippets);
