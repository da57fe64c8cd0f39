// Kills Gleaner at random moments and fills its disk, and counts what was lost.
// Usage: npx tsx bench/crashes/run.ts KILLS SMALL_DISK
// SMALL_DISK is an empty folder on a file system of its own, of about 30 MB, which this fills to the last byte.
import { appendFileSync, mkdtempSync, rmSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { seededRandom } from "../../src/learners/random.ts";
import { makeStudy } from "./study.ts";
import { faultsAfter, finalRanking, KINDS, runVictim } from "./trials.ts";

const kills = Number(process.argv[2]);
const smallDisk = process.argv[3];
const LONGEST_LIFE_MS: Record<string, number> = { labelling: 100, import: 1200, training: 1200, migration: 100 };
const FILLS_PER_KIND = 3;
const MOST_DISK_BYTES = 100e6;
const random = seededRandom(1);

const { blocks, bsize } = statfsSync(smallDisk);
if (blocks * bsize > MOST_DISK_BYTES) throw new Error(`${smallDisk} is on a large disk, which this would fill.`);

async function newStudy(parent: string): Promise<string> {
  const folder = mkdtempSync(join(parent, "gleaner-crashes-"));
  await makeStudy(folder);
  return folder;
}

async function fill(path: string, afterMs: number): Promise<void> {
  await setTimeout(afterMs);
  try {
    for (;;) appendFileSync(path, Buffer.alloc(1 << 20));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOSPC") throw error;
  }
}

const calm = await newStudy(tmpdir());
const expected = (await finalRanking(calm)).join();
rmSync(calm, { recursive: true });

for (const mishap of ["kill", "full disk"]) {
  for (const kind of KINDS) {
    const folder = await newStudy(mishap === "kill" ? tmpdir() : smallDisk);
    const filler = join(folder, "filler");
    const acknowledged: string[] = [];
    const faults: string[] = [];
    const messages = new Set<string>();
    const trials = mishap === "kill" ? Math.ceil(kills / KINDS.length) : FILLS_PER_KIND;
    for (let trial = 0; trial < trials; trial++) {
      const moment = random() * LONGEST_LIFE_MS[kind];
      const fate = mishap === "kill" ? { killAfterMs: moment } : { onReady: () => fill(filler, moment) };
      const run = await runVictim(kind, folder, `victim ${trial}`, fate);
      rmSync(filler, { force: true });
      acknowledged.push(...run.acknowledged);
      if (run.message) messages.add(run.message);
      faults.push(...(await faultsAfter(folder, acknowledged)));
    }
    if ((await finalRanking(folder)).join() !== expected) faults.push("the ranking differs from an undisturbed one");
    console.log(
      JSON.stringify({ mishap, kind, trials, acknowledged: acknowledged.length, faults, messages: [...messages] }),
    );
    if (faults.length > 0) process.exitCode = 1;
    rmSync(folder, { recursive: true });
  }
}
