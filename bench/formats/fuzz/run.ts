// Feeds one of Gleaner's own parsers with damaged input. It must give a result or a named cause, in little time and memory.
// Usage: npx tsx bench/formats/fuzz/run.ts PARSER [MINUTES] [SEED]
import { fork } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { GleanerError } from "../../../src/basics/errors.ts";
import { seededRandom } from "../../../src/learners/random.ts";
import { mutated } from "./mutate.ts";
import { TARGETS } from "./targets.ts";

/** Processor time, since other work may hold the machine. No input is over 1 MB. */
const MOST_MS_PER_INPUT = 2000;
const MOST_MEMORY_MB = 1000;
const SILENCE_MS = 180_000;

const [name, minutes = "10", seed = "1"] = process.argv.slice(2);
const target = TARGETS[name];
if (!target) throw new Error(`Name one of: ${Object.keys(TARGETS).join(", ")}`);

if (process.send) await fuzz();
else watch();

/** A parser that hangs cannot say so itself. */
function watch(): void {
  const child = fork(process.argv[1], process.argv.slice(2));
  const silence = setTimeout(() => child.kill("SIGKILL"), SILENCE_MS);
  let inputs = 0;
  child.on("message", (done: number) => {
    inputs = done;
    silence.refresh();
  });
  child.on("exit", (status) => {
    clearTimeout(silence);
    if (status === null) console.log(`${name} hung or died soon after input ${inputs} of seed ${seed}.`);
    process.exitCode = status ?? 1;
  });
}

async function fuzz(): Promise<void> {
  const random = seededRandom(Number(seed));
  const end = Date.now() + Number(minutes) * 60_000;
  const faults = new Set<string>();
  const counts = { inputs: 0, refused: 0, slowestMs: 0 };
  const report = (fault: string, bytes: Buffer): void => {
    if (faults.has(fault)) return;
    faults.add(fault);
    const path = join(mkdtempSync(join(tmpdir(), "fuzz-")), name);
    writeFileSync(path, bytes);
    console.log(`${path}: ${fault}`);
  };
  for (let told = 0; Date.now() < end; counts.inputs++) {
    const bytes = mutated(target.seeds, random);
    const before = process.cpuUsage();
    try {
      await target.parse(bytes);
    } catch (error) {
      if (error instanceof GleanerError) counts.refused++;
      else
        report(
          String((error as Error).stack)
            .split("\n", 2)
            .join(""),
          bytes,
        );
    }
    const { user, system } = process.cpuUsage(before);
    const ms = Math.round((user + system) / 1000);
    if (ms > Math.max(MOST_MS_PER_INPUT, counts.slowestMs)) report(`took ${ms} ms`, bytes);
    counts.slowestMs = Math.max(counts.slowestMs, ms);
    if (process.resourceUsage().maxRSS / 1024 > MOST_MEMORY_MB) report("took too much memory", bytes);
    if (Date.now() - told < 1000) continue;
    await new Promise((sent) => process.send?.(counts.inputs, undefined, undefined, sent));
    told = Date.now();
  }
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  const used = { memoryMb: Math.round(maxRSS / 1024), cpuSeconds: Math.round((userCPUTime + systemCPUTime) / 1e6) };
  console.log(JSON.stringify({ parser: name, minutes, seed, ...counts, ...used, faults: faults.size }));
  process.exit(Number(faults.size > 0));
}
