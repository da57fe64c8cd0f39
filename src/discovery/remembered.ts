import { createHash } from "node:crypto";
import { latestRevision } from "../catalogue/revision.ts";
import { VERSION } from "../installation.ts";
import type { Project } from "../project/project.ts";

const SCHEMA = "CREATE TABLE results (slot TEXT PRIMARY KEY, basis TEXT NOT NULL, result TEXT NOT NULL)";

/** What was last worked out for `slot`, if its `basis` and the items are as they were then. All three are JSON. */
export async function remembered<Result>(
  project: Project,
  slot: unknown[],
  basis: unknown,
  workOut: () => Promise<Result>,
): Promise<Result> {
  const cache = project.cache("results", VERSION, SCHEMA);
  const digest = createHash("sha256").update(JSON.stringify([basis, latestRevision(project)]));
  const key = [JSON.stringify(slot), digest.digest("hex")];
  const stored = cache.value<string>("SELECT result FROM results WHERE slot = ? AND basis = ?", ...key);
  if (stored) return JSON.parse(stored);
  const result = await workOut();
  cache.run("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", ...key, JSON.stringify(result));
  return result;
}
