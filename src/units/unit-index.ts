import type { Derived } from "../cache/derived.ts";
import { currentCache, inBlocks } from "../cache/derived.ts";
import type { Project } from "../project/project.ts";
import type { Counted, UnitKindName } from "./unit-kinds.ts";
import { UNIT_KINDS } from "./unit-kinds.ts";

/** All of a genre's units in their sources' order, each with its item and year. Sifting these takes milliseconds. */
export interface UnitIndex {
  units: Int32Array;
  items: Int32Array;
  years: Int32Array;
}

/** It sorts after every real one. */
export const NO_YEAR = 2 ** 31 - 1;

function indexOf(countedBy: UnitKindName): Derived {
  const { all, pageNumber } = UNIT_KINDS[countedBy];
  const rows = `(SELECT ${all.unit} AS unit, items.key AS item, year FROM ${all.from} WHERE items.key BETWEEN ? AND ? ORDER BY items.key, ${pageNumber})`;
  return {
    name: `units-${countedBy}`,
    version: 1,
    schema: "CREATE TABLE blocks (block INTEGER PRIMARY KEY, units BLOB, items BLOB, years BLOB)",
    update: inBlocks((project, cache) => (block, keys) => {
      const lists = project.database
        .gatherColumns(["unit", "item", `coalesce(year, ${NO_YEAR})`], rows, keys[0], keys[keys.length - 1])
        .map((values) => new Uint8Array(new Int32Array(values).buffer));
      cache.run("INSERT INTO blocks (block, units, items, years) VALUES (?, ?, ?, ?)", block, ...lists);
    }),
  };
}

export const UNIT_INDEXES: Record<UnitKindName, Derived> = {
  item: indexOf("item"),
  page: indexOf("page"),
  textPage: indexOf("textPage"),
};

export function unitIndex(project: Project, { countedBy }: Counted): UnitIndex {
  UNIT_KINDS[countedBy].require?.(project);
  const blocks = currentCache(project, UNIT_INDEXES[countedBy]).all<Record<keyof UnitIndex, Uint8Array>>(
    "SELECT units, items, years FROM blocks WHERE length(units) > 0 ORDER BY block",
  );
  const joined = (list: keyof UnitIndex): Int32Array =>
    new Int32Array(new Uint8Array(Buffer.concat(blocks.map((block) => block[list]))).buffer);
  return { units: joined("units"), items: joined("items"), years: joined("years") };
}
