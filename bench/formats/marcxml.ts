// Imports one large MARCXML file, made by numbering copies of a sample's records, and prints the program's peak
// memory as it goes. Usage: npx tsx bench/formats/marcxml.ts SAMPLE.xml [MEGABYTES]
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { initProject } from "../../src/project/open.ts";
import { importCollection } from "../../src/tasks/import-collection.ts";

const [sample, megabytes = "1000"] = process.argv.slice(2);
const records = readFileSync(sample, "utf8").match(/<record[\s>](?:(?!<record[\s>])[\s\S])*?<\/record>/g) ?? [];
const scratch = mkdtempSync(join(tmpdir(), "gleaner-bench-"));
try {
  const path = join(scratch, "catalogue.xml");
  const file = openSync(path, "w");
  let count = 0;
  for (let size = writeSync(file, "<collection>\n"); size < Number(megabytes) * 1e6; count++) {
    size += writeSync(file, records[count % records.length].replace(/(tag="001">)[^<]*/, `$1r${count}`));
  }
  writeSync(file, "</collection>\n");
  closeSync(file);

  const project = initProject(join(scratch, "project"));
  const peak = (): number => Math.round(process.resourceUsage().maxRSS / 1024);
  const peakMegabytesByTenth: number[] = [];
  const start = performance.now();
  const { newItems } = await importCollection(
    project,
    [path],
    {},
    {
      onProgress({ step, done }): void {
        if (step === "Reading records") peakMegabytesByTenth[Math.min(9, Math.floor((10 * done) / count))] = peak();
      },
    },
  );
  const seconds = Math.round(performance.now() - start) / 1000;
  await project.close();
  console.log(
    JSON.stringify({ megabytes, records: count, newItems, seconds, peakMegabytesByTenth, peakMegabytes: peak() }),
  );
} finally {
  rmSync(scratch, { recursive: true });
}
