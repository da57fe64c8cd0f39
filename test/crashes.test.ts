import { expect, test } from "vitest";
import { makeStudy } from "../bench/crashes/study.ts";
import { faultsAfter, finalRanking, KINDS, runVictim } from "../bench/crashes/trials.ts";
import { seededRandom } from "../src/learners/random.ts";
import { scratchFolder } from "./gleaner.fixture.ts";

async function study() {
  const folder = scratchFolder();
  await makeStudy(folder);
  return folder;
}

test("kills at random moments lose no acknowledged label and change no result", async () => {
  const [folder, random, acknowledged] = [await study(), seededRandom(3), []];
  for (const [at, kind] of [...KINDS, ...KINDS].entries()) {
    const run = await runVictim(kind, folder, `victim ${at}`, { killAfterMs: random() * 600 });
    expect(run.message).toBe("");
    acknowledged.push(...run.acknowledged);
    expect(await faultsAfter(folder, acknowledged)).toEqual([]);
  }
  expect(await faultsAfter(folder, ["never given"])).toEqual(["lost: never given"]);
  expect(await finalRanking(folder)).toEqual(await finalRanking(await study()));
});

// Windows has no limit on file size to stand in for a full disk.
test.skipIf(process.platform === "win32").each(KINDS)(
  "a full disk during %s is named and loses nothing",
  async (kind) => {
    const folder = await study();
    const { acknowledged, message } = await runVictim(kind, folder, "victim", { fileBlocks: 600 });
    expect(message).toContain("The disk may be full");
    expect(acknowledged.length).toBeGreaterThan(0);
    expect(await faultsAfter(folder, acknowledged)).toEqual([]);
  },
);

test("twenty annotators at once lose nothing", async () => {
  const folder = await study();
  const runs = await Promise.all(
    Array.from({ length: 20 }, (_, at) => runVictim("labelling", folder, `annotator ${at}`, { steps: 30 })),
  );
  const acknowledged = runs.flatMap((run) => run.acknowledged);
  expect(acknowledged).toHaveLength(600);
  expect(await faultsAfter(folder, acknowledged)).toEqual([]);
});
