import type { CatalogueRecord } from "../formats/format.ts";
import type { SqlValue } from "../project/database.ts";
import type { Project } from "../project/project.ts";
import { DESCRIBING_COLUMNS, descriptionOf } from "./describe.ts";
import { addName } from "./item-ids.ts";

export const CONTENT_COLUMNS = "file, part, digest, checksum, has_text, words, words_only, pages";

/** The `CONTENT_COLUMNS` of an item that only a catalogue names. */
const NO_CONTENT = [null, 0, null, null, 0, 0, 0, null];

const INSERT = `INSERT INTO all_items (id, name, revision, ${CONTENT_COLUMNS}, ${DESCRIBING_COLUMNS}) VALUES (${Array(19).fill("?")})`;

export interface NewItem {
  id: string;
  /** The id that it asked for, if it could not have that. */
  name?: string;
  records: CatalogueRecord[];
  own?: CatalogueRecord;
  content?: SqlValue[];
  sketch?: string | null;
}

export function addItem(
  project: Project,
  { id, name = id, records, own = {}, content = NO_CONTENT, sketch = null }: NewItem,
  revision: number,
): number {
  const { values, fields } = descriptionOf(records, own, [name, id]);
  const item = project.database.run(INSERT, id, name === id ? null : name, revision, ...content, ...values);
  const sql = "INSERT INTO item_details (item, own, fields, sketch) VALUES (?, ?, ?, ?)";
  project.database.run(sql, item, JSON.stringify(own), fields, sketch);
  for (const known of new Set([id, name])) addName(project, item, known);
  return item;
}
