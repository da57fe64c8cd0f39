import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { exportLabels } from "../../src/labels/files/export-labels.ts";
import { refreshWordRates } from "../../src/models/words/profiles.ts";
import { Database } from "../../src/project/database.ts";
import { closing, openProject } from "../../src/project/open.ts";
import { DATABASE_NAME } from "../../src/project/project.ts";
import { rank } from "../../src/ranking/rank.ts";
import { importCollection } from "../../src/tasks/import-collection.ts";
import { forgetMigration } from "./study.ts";

export const KINDS = ["labelling", "import", "training", "migration"];

export interface Fate {
  /** Kills it so long after it has begun. */
  killAfterMs?: number;
  /** Lets it end by itself after so many labels. */
  steps?: number;
  /** Makes every write fail that takes a file past so many blocks, as a full disk does. */
  fileBlocks?: number;
  onReady?(): Promise<void>;
}

/** Runs a victim, and returns the labels that it acknowledged and its last words. */
export async function runVictim(
  kind: string,
  folder: string,
  annotator: string,
  fate: Fate,
): Promise<{ acknowledged: string[]; message: string }> {
  const script = fileURLToPath(new URL("victim.ts", import.meta.url));
  const node = [process.execPath, "--import", "tsx", script, kind, folder, annotator, String(fate.steps ?? "Infinity")];
  const [program, ...args] = fate.fileBlocks
    ? ["sh", "-c", `ulimit -f ${fate.fileBlocks}; exec "$@"`, "sh", ...node]
    : node;
  const victim = spawn(program, args);
  const said = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    victim[stream].on("data", (text) => {
      said[stream] += text;
    });
  }
  const ended = once(victim, "close");
  await Promise.race([once(victim.stdout, "data"), ended]);
  await fate.onReady?.();
  if (fate.killAfterMs !== undefined) await setTimeout(fate.killAfterMs).then(() => victim.kill("SIGKILL"));
  await ended;
  return { acknowledged: said.stdout.split("\n").slice(1, -1), message: said.stderr.trim() };
}

/** What is wrong with a study after a victim has died in it. Nothing, if it opens, is sound, has every label and ranks. */
export async function faultsAfter(folder: string, acknowledged: readonly string[]): Promise<string[]> {
  const database = new Database(join(folder, "project", DATABASE_NAME));
  forgetMigration(database);
  const soundness = database.value("PRAGMA integrity_check");
  database.close();
  return closing(openProject(join(folder, "project"), { threads: 1 }), async (project) => {
    const notes = exportLabels(project, "notes").map(({ note }) => note);
    const stored = new Set(notes);
    const ranked = (await rank(project, "travel")).length;
    const expected = (project.database.value<number>("SELECT count(*) FROM items") as number) - 3;
    return [
      ...(soundness === "ok" ? [] : [`damaged: ${soundness}`]),
      ...acknowledged.filter((note) => !stored.has(note)).map((note) => `lost: ${note}`),
      ...(stored.size === notes.length ? [] : ["a label is doubled"]),
      ...(ranked === expected ? [] : [`ranked ${ranked} of ${expected}`]),
    ];
  });
}

/** The ranking once the import has been run to its end, which no earlier crash may change. */
export function finalRanking(folder: string): Promise<string[]> {
  return closing(openProject(join(folder, "project"), { threads: 1 }), async (project) => {
    await importCollection(project, [join(folder, "books")], { catalogues: [join(folder, "catalogue.csv")] });
    await refreshWordRates(project);
    return (await rank(project, "travel")).map(({ id, score }) => `${id} ${score}`);
  });
}
