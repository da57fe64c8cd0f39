import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import Papa from "papaparse";
import { onTestFinished } from "vitest";
import { installedPath } from "../src/basics/installation.ts";
import { initProject } from "../src/project/open.ts";
import { importCollection } from "../src/tasks/import-collection.ts";

export const PROGRAM = installedPath("dist", "gleaner.js");

/** A folder that goes when the test ends, holding `files` (relative path to content). */
export function scratchFolder(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "gleaner-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** An empty project in `folder`/project that is closed when the test ends. */
export function scratchProject(folder = scratchFolder(), options = { threads: 1 }) {
  const project = initProject(join(folder, "project"), options);
  onTestFinished(() => project.close());
  return project;
}

/** A project that has imported books/ and, if it is among `files`, catalogue.csv. */
export async function importedProject(files, options = {}) {
  const folder = scratchFolder(files);
  const project = scratchProject(folder);
  const catalogues = "catalogue.csv" in files ? [join(folder, "catalogue.csv")] : [];
  await importCollection(project, [join(folder, "books")], { catalogues, ...options });
  return { folder, project };
}

/** Runs the compiled program in `folder`. `rows` is its output read as CSV. */
export function gleaner(folder, ...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [PROGRAM, ...args.map(String)], {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 1e9,
  });
  return { status, stdout, stderr, rows: Papa.parse(stdout, { header: true, skipEmptyLines: true }).data };
}
