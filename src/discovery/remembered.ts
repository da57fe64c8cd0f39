import type { Genre } from "../labels/genres.ts";
import { labelsState } from "../labels/state.ts";
import { memo } from "../project/memo.ts";
import type { Project } from "../project/project.ts";

/** What was last worked out for `slot`, if its `basis`, the labels and the items are as they were then. */
export async function remembered<Result>(
  project: Project,
  genre: Genre,
  slot: unknown[],
  basis: unknown,
  workOut: () => Promise<Result>,
): Promise<Result> {
  const { kept, keep } = memo<Result>(project, [genre.key, ...slot], [basis, labelsState(project, genre)]);
  return kept === undefined ? keep(await workOut()) : kept;
}
