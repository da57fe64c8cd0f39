// Trains models/aida.json on labelled snippets: npx tsx training/aida.ts SNIPPETS, where SNIPPETS holds
// images/ID.jpg and gold.csv (id,poem). training/README.md describes the data.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { aidaFeatures } from "../src/image/aida/features.ts";
import { trainAida } from "../src/image/aida/model.ts";
import { greyOf, openScan } from "../src/image/decode.ts";
import { installedPath } from "../src/installation.ts";
import { DEFAULT_SEED } from "../src/learners/random.ts";

const [folder] = process.argv.slice(2);
const gold = Papa.parse<{ id: string; poem: string }>(readFileSync(join(folder, "gold.csv"), "utf8"), {
  header: true,
  skipEmptyLines: true,
}).data;
const rows: number[][] = [];
for (const { id } of gold) {
  rows.push(aidaFeatures(await greyOf(await openScan(readFileSync(join(folder, "images", `${id}.jpg`))))));
}
const wanted = gold.map(({ poem }) => poem === "yes");
writeFileSync(
  installedPath("models", "aida.json"),
  JSON.stringify(trainAida(rows, wanted, { seed: DEFAULT_SEED }).model),
);
