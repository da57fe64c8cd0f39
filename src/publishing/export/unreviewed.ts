import type { Task } from "../../basics/task.ts";
import type { Genre } from "../../labels/genres.ts";
import type { Project } from "../../project/project.ts";
import type { RankedUnit } from "../../ranking/rank.ts";
import type { CorpusOptions } from "./corpus.ts";

/** The top of the ranking, as far as `unreviewed` asks: so many, or all that the model takes for the genre. */
export async function unreviewedRows(
  project: Project,
  genre: Genre,
  options: CorpusOptions,
  task: Task,
): Promise<RankedUnit[]> {
  if (!options.unreviewed) return [];
  const top = options.unreviewed === true ? undefined : options.unreviewed;
  const ranking = await (await import("../../ranking/rank.ts")).rank(project, genre.name, { ...options, top }, task);
  return ranking.filter(({ score }) => top !== undefined || score > 0);
}
