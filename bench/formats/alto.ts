// Times `gleaner import` against lxml on copies of the ALTO files under a folder, and checks that both read the same
// words and boxes. Usage: npx tsx bench/formats/alto.ts FOLDER [MEGABYTES]. PEER_PYTHON must have lxml.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installedPath } from "../../src/basics/installation.ts";
import { readDocument } from "../../src/content/documents.ts";
import { formatOf } from "../../src/formats/read-documents.ts";
import { peek } from "../../src/sources/open-file.ts";
import { listFiles, type SourceFile } from "../../src/sources/walk.ts";

const RUNS = 3;
const [folder, megabytes = "300"] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "gleaner-bench-"));

const lxml = (...args: string[]): string =>
  execFileSync(process.env.PEER_PYTHON ?? "python3", [installedPath("bench", "formats", "alto_lxml.py"), ...args], {
    encoding: "utf8",
  });
const gleaner = (...args: string[]): unknown =>
  execFileSync(process.execPath, [installedPath("dist", "gleaner.js"), ...args], { stdio: "ignore" });

function seconds(work: () => unknown): number {
  const start = performance.now();
  work();
  return Math.round(performance.now() - start) / 1000;
}

function copies(files: SourceFile[], name: string, bytes: number): { path: string; count: number } {
  const path = join(scratch, name);
  mkdirSync(path);
  let count = 0;
  for (let size = 0; size < bytes || count < files.length; count++) {
    const file = files[count % files.length];
    copyFileSync(file.location, join(path, `page-${count}.xml`));
    size += file.size;
  }
  return { path, count };
}

async function digest(location: string): Promise<string> {
  const { pages = [] } = await readDocument({ location, part: 0 });
  const words = pages.flatMap(({ layout }) => layout?.lines ?? []).flatMap((line) => line.words ?? []);
  const lines = words.map(({ text, x, y, w, h }) =>
    [text, ...[x, y, w, h].map((value) => Math.trunc(value * 10))].join(" "),
  );
  return createHash("sha256").update(lines.join("\n")).digest("hex");
}

try {
  const files: SourceFile[] = [];
  for (const file of listFiles([folder])) if (formatOf(await peek(file.location), "").name === "ALTO") files.push(file);
  const distinct = copies(files, "distinct", 0).path;
  let same = 0;
  for (const [name, expected] of lxml(distinct, "--digest")
    .trim()
    .split("\n")
    .map((line) => line.split(" "))) {
    if ((await digest(join(distinct, name))) === expected) same++;
  }
  const { path, count } = copies(files, "many", Number(megabytes) * 1e6);
  const runs = Array.from({ length: RUNS }, (_, run) => {
    const project = join(scratch, `project-${run}`);
    gleaner("init", project);
    return { lxml: seconds(() => lxml(path)), gleaner: seconds(() => gleaner("-C", project, "import", path)) };
  });
  // An import keeps no boxes, so reading them is timed apart.
  const start = performance.now();
  for (const { location } of listFiles([path])) await readDocument({ location, part: 0 });
  const wordsAndBoxesOnOneCore = Math.round(performance.now() - start) / 1000;
  console.log(
    JSON.stringify({
      distinctFiles: files.length,
      sameWordsAndBoxes: same,
      files: count,
      megabytes,
      runs,
      wordsAndBoxesOnOneCore,
    }),
  );
} finally {
  rmSync(scratch, { recursive: true });
}
