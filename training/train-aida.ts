// Retrains models/aida.json: npx tsx training/train-aida.ts NEWSPAPERS
import { writeFileSync } from "node:fs";
import { installedPath } from "../src/basics/installation.ts";
import { aidaTrainer } from "./aida-model.ts";
import { readScans } from "./newspapers.ts";

const [newspapers] = process.argv.slice(2);
if (!newspapers) throw new Error("Name the newspapers' folder. See training/README.md.");

const snippets = readScans(newspapers, "snippets");
const train = await aidaTrainer(snippets);
writeFileSync(installedPath("models", "aida.json"), JSON.stringify(train(snippets)));
