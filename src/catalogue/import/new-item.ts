import type { Project } from "../../project/project.ts";
import type { Task } from "../../task.ts";
import { matchingName } from "../names.ts";

/** Adds an item as `id`. If another has that, it gets a longer one, by its folder's name if that helps. */
export function addItem(project: Project, id: string, folderName: string | undefined, task: Task): number {
  const { database } = project;
  const isTaken = (candidate: string): boolean => !!database.get("SELECT 1 FROM items WHERE id = ?", candidate);
  let free = id;
  if (isTaken(id)) {
    const longer = folderName ? `${folderName}-${id}` : id;
    free = longer;
    for (let copy = 2; isTaken(free); copy++) free = `${longer}-${copy}`;
    task.onNotice?.(`Another item already has the id ${id}, so this one is ${free}.`);
  }
  const item = database.run("INSERT INTO items (id) VALUES (?)", free);
  database.run("INSERT INTO item_details VALUES (?, '{}', '{}')", item);
  // The newcomer is a different book, so the catalogue's row for the short id is not its row.
  addName(project, item, free);
  return item;
}

export function addName(project: Project, item: number, name: string): void {
  project.database.run("INSERT OR IGNORE INTO item_names VALUES (?, ?)", matchingName(name), item);
}
