// Imports each table of texts with the compiled program, then opens five of its documents, each by a command of its own.
// Usage: npx tsx bench/formats/tables.ts TABLE...   (make-tables.py writes the tables of the manual)
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { installedPath } from "../../src/basics/installation.ts";
import { listItems } from "../../src/catalogue/items.ts";
import { openProject } from "../../src/project/open.ts";

const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';
const OPENED = 5;

function gleaner(...args: string[]): { ms: number; peakMegabytes: number } {
  const start = performance.now();
  const program = ["--import", PRINT_PEAK, installedPath("dist", "gleaner.js"), ...args];
  const { status, stderr } = spawnSync(process.execPath, program, {
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
  });
  if (status !== 0) throw new Error(stderr);
  const peaks = [...stderr.matchAll(/peak (\d+)/g)].map(([, kilobytes]) => Number(kilobytes));
  return { ms: Math.round(performance.now() - start), peakMegabytes: Math.round(Math.max(...peaks) / 1024) };
}

for (const table of process.argv.slice(2)) {
  const folder = mkdtempSync(join(tmpdir(), "gleaner-bench-"));
  try {
    gleaner("init", folder);
    const { ms, peakMegabytes } = gleaner("-C", folder, "import", table);
    const project = openProject(folder);
    const ids = listItems(project).map(({ id }) => id);
    await project.close();
    const spread = Array.from({ length: OPENED }, (_, at) => ids[Math.floor((at * (ids.length - 1)) / (OPENED - 1))]);
    const openingMs = spread.map((id) => gleaner("-C", folder, "text", id).ms);
    const megabytes = Math.round(statSync(table).size / 1e6);
    const megabytesPerSecond = Math.round((1000 * megabytes) / ms);
    console.log(
      JSON.stringify({
        table: basename(table),
        megabytes,
        rows: ids.length,
        ms,
        megabytesPerSecond,
        peakMegabytes,
        openingMs,
      }),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}
