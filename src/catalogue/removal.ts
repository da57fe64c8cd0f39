import type { Task } from "../basics/task.ts";
import { asArgument, counted } from "../basics/wording.ts";
import type { Project } from "../project/project.ts";
import type { KnownItem, Removal } from "./content-identity.ts";
import { giveUpId } from "./item-ids.ts";

/** Takes an item out of every list, ranking and figure. Its row, its key and its labels stay. */
export function markRemoved(project: Project, item: number, why: Removal, revision: number): void {
  project.database.run("UPDATE all_items SET removed = ?, revision = ? WHERE key = ?", why, revision, item);
  project.database.run("UPDATE all_pages SET removed = 'item' WHERE item = ? AND removed IS NULL", item);
}

export function markPresent(project: Project, item: number, revision: number): void {
  project.database.run("UPDATE all_items SET removed = NULL, revision = ? WHERE key = ?", revision, item);
  project.database.run("UPDATE all_pages SET removed = NULL WHERE item = ? AND removed = 'item'", item);
}

/** For an item whose file or row now holds something else, which must not inherit its verdicts. */
export function setAsideReplaced(project: Project, item: KnownItem, revision: number, task: Task): void {
  markRemoved(project, item.key, "replaced", revision);
  const id = giveUpId(project, item);
  const labels = labelsOn(project, item.key).length;
  const what = item.location
    ? `${item.location} no longer holds what was imported as ${item.id}`
    : `The record ${item.id} is no longer the same`;
  const kept = ` The old one is set aside as ${id}, with its ${counted(labels, "label")}. If another item is a new version of it, run: gleaner restore ${asArgument(id)} --as ID`;
  if (labels > 0 || item.location) task.onNotice?.(`${what}.${labels > 0 ? kept : ""}`);
}

export function labelsOn(project: Project, item: number): { key: number; page: number | null; range: string | null }[] {
  return project.database.all(
    "SELECT key, page, page_range AS range FROM all_labels WHERE genre IN (SELECT key FROM all_genres) AND item = ? AND NOT hidden",
    item,
  );
}
