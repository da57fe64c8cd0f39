import { createHash } from "node:crypto";
import { VERSION } from "../installation.ts";
import type { Genre } from "../labels/genres.ts";
import type { Project } from "../project/project.ts";
import { labelsState } from "./model-cache.ts";

const SCHEMA = "CREATE TABLE results (slot TEXT PRIMARY KEY, basis TEXT NOT NULL, result TEXT NOT NULL)";

/** What was last worked out for `slot`, if its `basis`, the labels and the items are as they were then. */
export async function remembered<Result>(
  project: Project,
  genre: Genre,
  slot: unknown[],
  basis: unknown,
  workOut: () => Promise<Result>,
): Promise<Result> {
  const cache = project.cache("results", VERSION, SCHEMA);
  const digest = createHash("sha256").update(JSON.stringify([basis, labelsState(project, genre)]));
  const key = [JSON.stringify([genre.key, ...slot]), digest.digest("hex")];
  const stored = cache.value<string>("SELECT result FROM results WHERE slot = ? AND basis = ?", ...key);
  if (stored) return JSON.parse(stored);
  const result = await workOut();
  cache.run("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", ...key, JSON.stringify(result));
  return result;
}
