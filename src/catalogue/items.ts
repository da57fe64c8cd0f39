import { GleanerError } from "../basics/errors.ts";
import { didYouMean } from "../basics/wording.ts";
import type { Project } from "../project/project.ts";
import { columnSql, ITEM_COLUMNS } from "./columns.ts";
import { allOf, type Condition, type Filter, filterCondition } from "./filter.ts";
import { idOfFile, matchingName } from "./names.ts";

export interface Item {
  id: string;
  title: string | null;
  author: string | null;
  year: number | null;
  date: string | null;
  language: string | null;
  subjects: string | null;
  link: string | null;
  pages: number | null;
  words: number;
}

const LACKS = {
  text: "items.has_text = 0",
  record: "items.file IS NOT NULL AND items.catalogued = 0",
};

export interface ItemQuery extends Filter {
  /** Only items that have no text, or only files that no catalogue row describes. */
  without?: keyof typeof LACKS;
  /** Further catalogue columns to give. */
  columns?: readonly string[];
  limit?: number;
  offset?: number;
}

function conditionOf(project: Project, query: ItemQuery): Condition {
  return allOf([filterCondition(project, query), { sql: query.without ? LACKS[query.without] : "1", values: [] }]);
}

/** The keys of the items that fit, in their sources' order. */
export function itemKeys(project: Project, query: ItemQuery = {}): number[] {
  const { sql, values } = conditionOf(project, query);
  const from = `(SELECT key FROM items WHERE ${sql} ORDER BY key LIMIT ? OFFSET ?)`;
  return project.database.gather("key", from, ...values, query.limit ?? -1, query.offset ?? 0);
}

/** The items that fit, in their sources' order. */
export function listItems(project: Project, query: ItemQuery = {}): (Item & Record<string, unknown>)[] {
  return describeItems(project, itemKeys(project, query), query.columns);
}

export function countItems(project: Project, query: ItemQuery = {}): number {
  const { sql, values } = conditionOf(project, query);
  return project.database.value(`SELECT count(*) FROM items WHERE ${sql}`, ...values) as number;
}

/** One row for each of `keys`, in their order. */
export function describeItems(
  project: Project,
  keys: readonly number[],
  further: readonly string[] = [],
): (Item & Record<string, unknown>)[] {
  const columns = [...ITEM_COLUMNS, ...further].map((name): [string, string] => [name, columnSql(project, name)]);
  return project.database.lookUp(keys, "items ON items.key = wanted.value", Object.fromEntries(columns));
}

/** The catalogue's further columns for one item. */
export function itemFields(project: Project, item: number): Record<string, string> {
  return JSON.parse(project.database.value<string>("SELECT fields FROM item_details WHERE item = ?", item) ?? "{}");
}

/** The item with this id. Failing that, the only one that has it in another case, as its file's name, or as a former id. */
export function findItem(project: Project, id: string): number | undefined {
  const exact = project.database.value<number>("SELECT key FROM items WHERE id = ?", id.normalize("NFC"));
  if (exact !== undefined) return exact;
  for (const name of [id, idOfFile(id)]) {
    const [first, second] = project.database.all<{ item: number; secondary: number }>(
      "SELECT item, secondary FROM item_names JOIN items ON key = item WHERE item_names.name = ? ORDER BY secondary LIMIT 2",
      matchingName(name),
    );
    if (first) return first.secondary === second?.secondary ? undefined : first.item;
  }
  return undefined;
}

export function itemKey(project: Project, id: string): number {
  const item = findItem(project, id);
  if (item !== undefined) return item;
  if (project.database.get("SELECT 1 FROM all_items WHERE id = ? AND removed IN ('item', 'source')", id)) {
    throw new GleanerError(`${id} has been removed. Bring it back with: gleaner restore ${id}`);
  }
  const suggestion = didYouMean(id, project.database.gather<string>("id", "items"));
  throw new GleanerError(`No item has the id "${id}".${suggestion} List the ids with: gleaner items`);
}
