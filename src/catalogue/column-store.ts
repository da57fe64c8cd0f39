import { oncePerKey } from "../basics/collections.ts";
import type { Derived } from "../cache/derived.ts";
import { BLOCK, currentCache, inBlocks } from "../cache/derived.ts";
import type { Database } from "../project/database.ts";
import type { Project } from "../project/project.ts";
import { foldForSearch } from "../text/wildcards.ts";
import { BUILT_IN_COLUMNS, columnKey } from "./columns.ts";

/** The catalogue column by column, so that a filter on one need not read the others. `cells` has a line for each key. */
export const COLUMN_STORE: Derived = {
  name: "columns",
  version: 2,
  schema: "CREATE TABLE blocks (name TEXT, block INTEGER, cells TEXT NOT NULL, PRIMARY KEY (name, block))",
  update: inBlocks((project, store) => (block, keys) => storeBlock(project, store, block, keys)),
};

function storeBlock(project: Project, store: Database, block: number, keys: number[]): void {
  const rows = project.database.lookUp<{ key: number; fields: object } & Record<string, unknown>>(
    keys,
    "items ON items.key = wanted.value LEFT JOIN item_details ON item = items.key",
    { key: "items.key", fields: "json(fields)", ...Object.fromEntries(BUILT_IN_COLUMNS) },
  );
  const columns = new Map<string, string[]>();
  const keyOf = oncePerKey(columnKey);
  const fold = oncePerKey(foldForSearch);
  for (const { key, fields, ...own } of rows) {
    const further = Object.entries(fields ?? {}).filter(([name]) => !BUILT_IN_COLUMNS.has(keyOf(name)));
    for (const [name, value] of [...Object.entries(own), ...further]) {
      if (!columns.has(keyOf(name))) columns.set(keyOf(name), []);
      (columns.get(keyOf(name)) as string[])[key % BLOCK] ||= fold(String(value ?? ""));
    }
  }
  for (const [name, cells] of columns)
    store.run("INSERT INTO blocks (name, block, cells) VALUES (?, ?, ?)", name, block, cells.join("\n"));
}

/** The keys of the items that have a value in a column for which, once folded, `fits` holds. */
export function itemsWhere(project: Project, column: string, fits: (folded: string) => boolean): number[] {
  const sql = "SELECT block, cells FROM blocks WHERE name = ?";
  const items: number[] = [];
  for (const { block, cells } of currentCache(project, COLUMN_STORE).all<{ block: number; cells: string }>(
    sql,
    columnKey(column),
  )) {
    cells.split("\n").forEach((cell, at) => {
      if (cell && fits(cell)) items.push(block * BLOCK + at);
    });
  }
  return items;
}
