import type { Task } from "../basics/task.ts";
import type { Project } from "../project/project.ts";
import { folderOf, nameOf } from "../sources/location.ts";
import type { KnownItem } from "./content-identity.ts";
import { idOfFile, matchingName } from "./names.ts";

/** `id` if no item has it. Otherwise a longer one, by the folder's name if that helps, of which the user is told. It is ready to be taken. */
export function freeId(project: Project, id: string, folderName: () => string | undefined, task: Task): string {
  const isTaken = (candidate: string): boolean => !!project.database.get("SELECT 1 FROM items WHERE id = ?", candidate);
  if (!isTaken(id)) return cleared(project, id);
  const longer = [folderName(), id].filter(Boolean).join("-");
  const free = isTaken(longer) ? `${longer}-${freeNumber((copy) => isTaken(`${longer}-${copy}`))}` : longer;
  task.onNotice?.(`Another item already has the id ${id}, so this one is ${free}.`);
  return cleared(project, free);
}

/** The number from 2 up that follows those taken. It is found by halving, since thousands of files may share a name. */
function freeNumber(isTaken: (number: number) => boolean): number {
  let taken = 1;
  let free = 2;
  for (; isTaken(free); free *= 2) taken = free;
  while (free - taken > 1) {
    const middle = (taken + free) >> 1;
    if (isTaken(middle)) taken = middle;
    else free = middle;
  }
  return free;
}

export function folderNameOf(location: string): string {
  return idOfFile(nameOf(folderOf(location)));
}

/** The id of an item that has had to give up its own, such as `a~17`. */
const SPARE_ID = "id || '~' || key";

/** Makes an id ready to be taken: no removed item has it, and it no longer leads to an item that once had it. */
function cleared(project: Project, id: string): string {
  const { database } = project;
  database.run(
    `UPDATE all_items SET name = coalesce(name, id), id = ${SPARE_ID} WHERE id = ? AND removed IS NOT NULL`,
    id,
  );
  database.run("DELETE FROM item_names WHERE name = ? AND secondary", matchingName(id));
  return id;
}

/** Frees an item's id, which still leads to it until another item takes it. Returns the id that it has meanwhile. */
export function giveUpId(project: Project, { key, id, name }: Pick<KnownItem, "key" | "id" | "name">): string {
  const { database } = project;
  database.run(
    "UPDATE item_names SET secondary = 1 WHERE item = ? AND name IN (?, ?)",
    key,
    matchingName(id),
    matchingName(name),
  );
  if (id.endsWith(`~${key}`)) return id;
  return database.value(
    `UPDATE all_items SET name = coalesce(name, id), id = ${SPARE_ID} WHERE key = ? RETURNING id`,
    key,
  ) as string;
}

export function takeId(project: Project, item: number, id: string, name: string): void {
  cleared(project, id);
  project.database.run("UPDATE all_items SET id = ?1, name = nullif(?2, ?1) WHERE key = ?3", id, name, item);
  addName(project, item, id);
  addName(project, item, name);
}

/** Notes the id that an item's file asks for, whether or not the item has it. */
export function noteName(project: Project, item: number, name: string): void {
  project.database.run("UPDATE all_items SET name = nullif(?, id) WHERE key = ?", name, item);
  addName(project, item, name);
}

/** A catalogue's row or a user may call the item so. A secondary name counts only where no other does. */
export function addName(project: Project, item: number, name: string, { secondary = false } = {}): void {
  project.database.run(
    "INSERT INTO item_names (name, item, secondary) VALUES (?, ?, ?3) ON CONFLICT DO UPDATE SET secondary = min(secondary, ?3)",
    ...[matchingName(name), item, Number(secondary)],
  );
}
