import type { Box } from "../formats/format.ts";
import type { Project } from "../project/project.ts";
import { defaultAnnotator, isSameAnnotator } from "./annotators.ts";
import { genreNamed } from "./genres.ts";
import { type Label, labelHistory } from "./label.ts";
import { addLabel, type NewLabel } from "./record.ts";
import { resolveTarget } from "./targets.ts";
import { withoutWithdrawn } from "./verdicts.ts";

/**
 * Says yes to a region with a corrected box. A region never moves, so the box becomes a new one, and the annotator's
 * verdicts on the old one are withdrawn: rejecting it would teach the model that the poem is none.
 */
export function moveRegion(
  project: Project,
  genreName: string,
  id: string,
  box: Box,
  details: Pick<NewLabel, "annotator" | "note" | "token" | "isLookedUp"> = {},
): Label {
  const genre = genreNamed(project, genreName);
  const annotator = details.annotator || defaultAnnotator();
  return project.database.transaction(() => {
    const old = resolveTarget(project, genre, { id });
    const page = project.database.get<{ id: string; page: number }>(
      "SELECT id, number AS page FROM pages JOIN items ON items.key = item WHERE pages.key = ?",
      old.page,
    );
    const moved = addLabel(project, genreName, { id, ...page, box, verdict: "yes", ...details, annotator });
    if (moved.region === old.region) return moved;
    for (const label of withoutWithdrawn(labelHistory(project, genre, old.item))) {
      if (label.region === old.region && isSameAnnotator(label, moved) && !label.joint) {
        addLabel(project, genreName, { id, verdict: "withdrawn", withdraws: label.id, annotator });
      }
    }
    return moved;
  });
}
