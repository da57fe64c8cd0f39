import { type BlockCache, openBlockCache } from "../catalogue/block-cache.ts";
import type { Database } from "../project/database.ts";
import type { Project } from "../project/project.ts";
import type { Task } from "../task.ts";
import type { Genre } from "./genres.ts";

/** All of a genre's units in their sources' order, each with its item and year. Sifting these takes milliseconds. */
export interface Shelf {
  units: Int32Array;
  items: Int32Array;
  years: Int32Array;
}

/** It sorts after every real one. */
export const NO_YEAR = 2 ** 31 - 1;

const JOINS: Record<Genre["judgedBy"], { unit: string; from: string; order: string }> = {
  text: { unit: "items.key", from: "items", order: "items.key" },
  image: { unit: "pages.key", from: "items CROSS JOIN pages ON item = items.key", order: "items.key, number" },
};

const SHELVES: BlockCache = {
  name: "shelves",
  version: 1,
  schema:
    "CREATE TABLE blocks (judged_by TEXT, block INTEGER, units BLOB, items BLOB, years BLOB, PRIMARY KEY (judged_by, block))",
  writer: (project, cache) => (block, keys) => {
    for (const [judgedBy, { unit, from, order }] of Object.entries(JOINS)) {
      const rows = `(SELECT ${unit} AS unit, items.key AS item, year FROM ${from} WHERE items.key BETWEEN ? AND ? ORDER BY ${order})`;
      const lists = ["unit", "item", `coalesce(year, ${NO_YEAR})`].map((column) => {
        const values = project.database.gather<number>(column, rows, keys[0], keys[keys.length - 1]);
        return new Uint8Array(new Int32Array(values).buffer);
      });
      cache.run("INSERT INTO blocks VALUES (?, ?, ?, ?, ?)", judgedBy, block, ...lists);
    }
  },
};

export function shelfCache(project: Project, task: Task = {}): Database {
  return openBlockCache(project, SHELVES, task);
}

export function shelfOf(project: Project, { judgedBy }: Genre): Shelf {
  const blocks = shelfCache(project).all<Record<keyof Shelf, Uint8Array>>(
    "SELECT units, items, years FROM blocks WHERE judged_by = ? AND length(units) > 0 ORDER BY block",
    judgedBy,
  );
  const joined = (list: keyof Shelf): Int32Array =>
    new Int32Array(new Uint8Array(Buffer.concat(blocks.map((block) => block[list]))).buffer);
  return { units: joined("units"), items: joined("items"), years: joined("years") };
}
