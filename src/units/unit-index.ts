import type { Derived } from "../cache/derived.ts";
import { currentCache, inBlocks } from "../cache/derived.ts";
import type { Project } from "../project/project.ts";
import type { Counted } from "./unit-kinds.ts";
import { UNIT_KINDS } from "./unit-kinds.ts";

/** All of a genre's units in their sources' order, each with its item and year. Sifting these takes milliseconds. */
export interface UnitIndex {
  units: Int32Array;
  items: Int32Array;
  years: Int32Array;
}

/** It sorts after every real one. */
export const NO_YEAR = 2 ** 31 - 1;

export const UNIT_INDEX: Derived = {
  name: "units",
  version: 1,
  schema:
    "CREATE TABLE blocks (counted_by TEXT, block INTEGER, units BLOB, items BLOB, years BLOB, PRIMARY KEY (counted_by, block))",
  update: inBlocks((project, cache) => (block, keys) => {
    for (const [countedBy, { all, pageNumber }] of Object.entries(UNIT_KINDS)) {
      const rows = `(SELECT ${all.unit} AS unit, items.key AS item, year FROM ${all.from} WHERE items.key BETWEEN ? AND ? ORDER BY items.key, ${pageNumber})`;
      const lists = project.database
        .gatherColumns(["unit", "item", `coalesce(year, ${NO_YEAR})`], rows, keys[0], keys[keys.length - 1])
        .map((values) => new Uint8Array(new Int32Array(values).buffer));
      cache.run(
        "INSERT INTO blocks (counted_by, block, units, items, years) VALUES (?, ?, ?, ?, ?)",
        countedBy,
        block,
        ...lists,
      );
    }
  }),
};

export function unitIndex(project: Project, { countedBy }: Counted): UnitIndex {
  const blocks = currentCache(project, UNIT_INDEX).all<Record<keyof UnitIndex, Uint8Array>>(
    "SELECT units, items, years FROM blocks WHERE counted_by = ? AND length(units) > 0 ORDER BY block",
    countedBy,
  );
  const joined = (list: keyof UnitIndex): Int32Array =>
    new Int32Array(new Uint8Array(Buffer.concat(blocks.map((block) => block[list]))).buffer);
  return { units: joined("units"), items: joined("items"), years: joined("years") };
}
