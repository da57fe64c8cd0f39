// Retrains models/verse.json: npx tsx training/train-verse.ts NEWSPAPERS BOOKS...
import { writeFileSync } from "node:fs";
import { installedPath } from "../src/basics/installation.ts";
import type { VerseExample } from "../src/image/verse/lessons.ts";
import { modelOf } from "../src/image/verse/model.ts";
import { namedFolders } from "./folders.ts";
import { examplesOfScan, readScans } from "./newspapers.ts";
import { pretrain } from "./recipe.ts";
import { typesetExamples } from "./typeset-examples.ts";

const { newspapers, books } = namedFolders();
const real: VerseExample[] = [];
for (const scan of [...readScans(newspapers, "pages"), ...readScans(newspapers, "snippets")]) {
  real.push(...(await examplesOfScan(scan)));
}
const typeset = await typesetExamples(books);
const model = modelOf({ image: pretrain(typeset, "image")(real), ocr: pretrain(typeset, "ocr")(real) });
writeFileSync(installedPath("models", "verse.json"), `${JSON.stringify(model)}\n`);
