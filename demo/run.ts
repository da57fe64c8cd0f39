// Makes a synthetic collection in gleaner-demo/ and works on it with the commands that any user has.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { installedPath } from "../src/basics/installation.ts";
import { writeBooks } from "./books.ts";
import { writeNewspapers } from "./newspaper.ts";

const folder = resolve(process.env.GLEANER_DEMO ?? "gleaner-demo");
const finished = join(folder, "README.txt");
const NOTICE = "Every book and newspaper page here is synthetic, generated for this demo.";

async function gleaner(command: string): Promise<void> {
  console.log(`\n$ gleaner ${command}`);
  const run = spawn(process.execPath, [installedPath("dist", "gleaner.js"), ...command.split(" ")], {
    cwd: folder,
    stdio: "inherit",
  });
  const stop = (): void => void run.kill();
  process.once("SIGTERM", stop);
  const [status] = await once(run, "exit");
  process.off("SIGTERM", stop);
  if (status !== 0) process.exit(status ?? 1);
}

console.log(`${NOTICE} The files are in ${folder}.`);
if (!existsSync(finished)) {
  writeBooks(folder);
  await writeNewspapers(join(folder, "newspapers"), { pages: 8 });
}
await gleaner("find books --examples examples.csv --catalogue catalogue.csv --top 10 --explain 4");
await gleaner("poems newspapers/images --catalogue newspapers/catalogue.csv --crops poems");

// A second run keeps the project, and with it the verdicts given in the first.
if (!existsSync(finished)) {
  await gleaner("init study");
  await gleaner(
    "-C study import books newspapers/images --catalogue catalogue.csv --catalogue newspapers/catalogue.csv",
  );
  await gleaner("-C study genre add travel --preset travel-en");
  await gleaner("-C study genre add verse --preset verse");
  await gleaner("-C study labels import travel examples.csv --annotator demo");
  writeFileSync(finished, `${NOTICE}\n`);
}
await gleaner("review study");
