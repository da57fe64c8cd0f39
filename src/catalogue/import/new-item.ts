import type { CatalogueRecord } from "../../formats/format.ts";
import type { SqlValue } from "../../project/database.ts";
import type { Project } from "../../project/project.ts";
import type { Task } from "../../task.ts";
import { DESCRIBING_COLUMNS, descriptionOf } from "../describe.ts";
import { matchingName } from "../names.ts";

export const CONTENT_COLUMNS = "file, part, digest, has_text, words, words_only, pages";

/** The `CONTENT_COLUMNS` of an item that only a catalogue names. */
const NO_CONTENT = [null, 0, null, 0, 0, 0, null];

const INSERT = `INSERT INTO items (id, revision, ${CONTENT_COLUMNS}, ${DESCRIBING_COLUMNS}) VALUES (${Array(17).fill("?")})`;

export interface NewItem {
  id: string;
  records: CatalogueRecord[];
  own?: CatalogueRecord;
  content?: SqlValue[];
}

/** `id` if no item has it. Otherwise a longer one, by the folder's name if that helps, of which the user is told. */
export function freeId(project: Project, id: string, folderName: () => string | undefined, task: Task): string {
  const isTaken = (candidate: string): boolean => !!project.database.get("SELECT 1 FROM items WHERE id = ?", candidate);
  if (!isTaken(id)) return id;
  const longer = [folderName(), id].filter(Boolean).join("-");
  const free = isTaken(longer) ? `${longer}-${freeNumber((copy) => isTaken(`${longer}-${copy}`))}` : longer;
  task.onNotice?.(`Another item already has the id ${id}, so this one is ${free}.`);
  return free;
}

/** The number from 2 up that follows those taken. It is found by halving, since thousands of files may share a name. */
function freeNumber(isTaken: (number: number) => boolean): number {
  let [taken, free] = [1, 2];
  while (isTaken(free)) [taken, free] = [free, 2 * free];
  while (free - taken > 1) {
    const middle = (taken + free) >> 1;
    if (isTaken(middle)) taken = middle;
    else free = middle;
  }
  return free;
}

export function addItem(
  project: Project,
  { id, records, own = {}, content = NO_CONTENT }: NewItem,
  revision: number,
): number {
  const { values, fields } = descriptionOf(records, own);
  const item = project.database.run(INSERT, id, revision, ...content, ...values);
  project.database.run("INSERT INTO item_details VALUES (?, ?, ?)", item, JSON.stringify(own), fields);
  addName(project, item, id);
  return item;
}

export function addName(project: Project, item: number, name: string): void {
  project.database.run("INSERT OR IGNORE INTO item_names VALUES (?, ?)", matchingName(name), item);
}
