import { latestRevision } from "../catalogue/revision.ts";
import type { Project } from "../project/project.ts";
import type { Genre } from "./genres.ts";

/** Changes whenever a genre gains a label or the items change. */
export function labelsState(project: Project, genre: Genre): string {
  const sql = "SELECT key || ' ' || time FROM labels WHERE key = (SELECT max(key) FROM labels WHERE genre = ?)";
  return `${project.database.value(sql, genre.key)} ${latestRevision(project)}`;
}
