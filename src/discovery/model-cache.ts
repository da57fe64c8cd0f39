import { latestRevision } from "../catalogue/revision.ts";
import { VERSION } from "../installation.ts";
import type { Genre } from "../labels/genres.ts";
import type { Project } from "../project/project.ts";
import type { Learner, Model } from "./method.ts";

const SCHEMA = "CREATE TABLE models (slot TEXT PRIMARY KEY, state TEXT NOT NULL, model TEXT NOT NULL)";

/** Changes whenever a genre gains a label or the items change. */
export function labelsState(project: Project, genre: Genre): string {
  const sql = "SELECT key || ' ' || time FROM labels WHERE key = (SELECT max(key) FROM labels WHERE genre = ?)";
  return `${project.database.value(sql, genre.key)} ${latestRevision(project)}`;
}

/** The model last trained for `slot`, if `state` and the features are as they were then; otherwise a new one. */
export async function cachedModel(
  project: Project,
  slot: unknown[],
  state: string,
  learner: Learner,
  train: () => Promise<Model>,
): Promise<Model> {
  const cache = project.cache("models", VERSION, SCHEMA);
  const key = [JSON.stringify(slot), `${state} ${learner.features}`];
  const saved = cache.value<string>("SELECT model FROM models WHERE slot = ? AND state = ?", ...key);
  if (saved) return learner.restore(JSON.parse(saved));
  const model = await train();
  cache.run("INSERT OR REPLACE INTO models VALUES (?, ?, ?)", ...key, JSON.stringify(model.save()));
  return model;
}
