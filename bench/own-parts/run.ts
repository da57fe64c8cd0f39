// Times whole commands with one of Gleaner's own parts, and with a library standing in for it.
// Usage: npx tsx bench/own-parts/run.ts BOOKS_TAR_BZ2 FOLDER_OF_SHORT_TEXTS LARGE_CATALOGUE COLUMN=VALUE
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { build } from "tsdown";
import { installedPath } from "../../src/basics/installation.ts";
import { median } from "../../src/learners/metrics.ts";

const RUNS = 3;
const [archive, shortTexts, catalogue, condition] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "gleaner-bench-"));

/** Builds the program with a file of `stand-ins/` in place of the source file of the same name. */
async function buildWith(standIn: string): Promise<string> {
  const folder = join(scratch, standIn);
  const replacement = installedPath("bench/own-parts/stand-ins", standIn);
  mkdirSync(folder);
  cpSync(installedPath("package.json"), join(folder, "package.json"));
  cpSync(installedPath("dist/kernels"), join(folder, "dist/kernels"), { recursive: true });
  symlinkSync(installedPath("node_modules"), join(folder, "node_modules"));
  const resolveId = (source: string, importer?: string): string | undefined =>
    basename(source) === standIn && importer !== replacement ? replacement : undefined;
  await build({ logLevel: "warn", outDir: join(folder, "dist"), copy: [], plugins: [{ name: "stand-in", resolveId }] });
  return join(folder, "dist/gleaner.js");
}

function secondsFor(program: string, project: string, command: string[]): number {
  const start = performance.now();
  execFileSync(process.execPath, [program, "--project", project, ...command], { stdio: "ignore" });
  return Math.round(performance.now() - start) / 1000;
}

function newProject(): string {
  const project = mkdtempSync(join(scratch, "project-"));
  execFileSync(process.execPath, [own, "init", project], { stdio: "ignore" });
  return project;
}

const own = installedPath("dist/gleaner.js");
try {
  const catalogued = newProject();
  secondsFor(own, catalogued, ["import", catalogue]);
  const trials = [
    { standIn: "bzip2.ts", project: newProject, command: ["import", archive] },
    { standIn: "latin-languages.ts", project: newProject, command: ["import", shortTexts] },
    {
      standIn: "column-store.ts",
      project: () => catalogued,
      command: ["items", "--where", condition, "--limit", "100"],
    },
    { standIn: "spreadsheet-text.ts", project: () => catalogued, command: ["items"] },
  ];
  for (const { standIn, project, command } of trials) {
    const programs = [own, await buildWith(standIn)];
    const runs = Array.from({ length: RUNS }, () => programs.map((program) => secondsFor(program, project(), command)));
    const [ownSeconds, standInSeconds] = programs.map((_, at) => median(runs.map((run) => run[at])));
    console.log(JSON.stringify({ part: standIn, command: command[0], ownSeconds, standInSeconds }));
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
