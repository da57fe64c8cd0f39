import type { Genre } from "../labels/genres.ts";
import type { Label } from "../labels/label.ts";
import { moveRegion } from "../labels/move-region.ts";
import { addLabel, type NewLabel } from "../labels/record.ts";
import type { Project } from "../project/project.ts";

export interface GivenVerdict extends NewLabel {
  /** `id` names a region, and `box` is its corrected place. */
  isMove?: boolean;
}

/** Stores all that one key press said, or none of it. A verdict in a queue says itself how its unit came up. */
export function storeVerdicts(
  project: Project,
  genre: Genre,
  annotator: string,
  verdicts: readonly GivenVerdict[],
): Label[] {
  return project.database.transaction(() =>
    verdicts.map(({ isMove, ...given }) =>
      isMove && given.box
        ? moveRegion(project, genre.name, given.id, given.box, { annotator, token: given.token, isLookedUp: true })
        : addLabel(project, genre.name, { ...given, annotator, isLookedUp: true }),
    ),
  );
}
