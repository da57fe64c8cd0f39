import { latestRevision } from "../project/change-log.ts";
import type { Project } from "../project/project.ts";
import type { Genre } from "./genres.ts";

/** Changes whenever a genre's labels or the items do. */
export function labelsState(project: Project, genre: Genre): string {
  const sql = "SELECT key || ' ' || time FROM all_labels WHERE key = (SELECT max(key) FROM all_labels WHERE genre = ?)";
  return `${project.database.value(sql, genre.key)} ${labelsRevision(project, genre)}`;
}

/** Stays the same as long as the genre only gains labels. */
export function labelsRevision(project: Project, genre: Genre): string {
  return `${project.database.value("SELECT revision FROM all_genres WHERE key = ?", genre.key)} ${latestRevision(project)}`;
}

/** For any change to labels but a new one, in one genre or in all. The clock keeps a restored backup from repeating one. */
export function noteLabelsChanged(project: Project, genre?: Genre): void {
  const sql = "UPDATE all_genres SET revision = max(revision + 1, ?) WHERE key = coalesce(?, key)";
  project.database.run(sql, Date.now(), genre?.key ?? null);
}
