import type { Task } from "../../basics/task.ts";
import type { Filter } from "../../catalogue/filter.ts";
import type { Project } from "../../project/project.ts";
import type { HitInContext } from "./hits.ts";
import { type ScanOptions, scanCollection } from "./scan-collection.ts";

export interface TextSearchOptions extends Filter, Pick<ScanOptions, "fuzzy" | "onThreadsOnly"> {
  limit?: number;
  offset?: number;
}

export interface TextHit extends HitInContext {
  item: number;
  id: string;
  title: string | null;
  author: string | null;
  year: number | null;
}

export interface DecadeHits {
  /** Null for the items without a year, which come last. */
  decade: number | null;
  hits: number;
  itemsWithHits: number;
  /** All that were searched, and their words. */
  items: number;
  words: number;
  perMillionWords: number;
}

/** The hits in the order of the items and their pages, some at a time. */
export async function* textHits(
  project: Project,
  patterns: readonly string[],
  options: TextSearchOptions = {},
  task: Task = {},
): AsyncGenerator<TextHit[]> {
  const { offset = 0, limit = Number.POSITIVE_INFINITY } = options;
  const most = offset + limit;
  let passed = 0;
  for await (const { item, result } of scanCollection(project, { ...options, patterns, most: most || 1 }, task)) {
    const wanted = result.hits.slice(Math.max(0, offset - passed), most - passed);
    passed += result.hits.length;
    const record = project.database.get<Omit<TextHit, keyof HitInContext>>(
      "SELECT key AS item, id, title, author, year FROM items WHERE key = ?",
      item,
    );
    if (record && wanted.length > 0) yield wanted.map((hit) => Object.assign(hit, record));
    if (passed >= most) return;
  }
}

/** A row for each decade that has texts, whether or not any has a hit. */
export async function countHitsPerDecade(
  project: Project,
  patterns: readonly string[],
  options: Omit<TextSearchOptions, "limit" | "offset"> = {},
  task: Task = {},
): Promise<DecadeHits[]> {
  const counts = new Map<number, number>();
  for await (const { item, result } of scanCollection(project, { ...options, patterns, most: 0 }, task)) {
    counts.set(item, (counts.get(item) ?? 0) + result.count);
  }
  const { sql, values } = (await import("../../catalogue/filter.ts")).filterCondition(project, options);
  const [items, decades, words] = project.database.gatherColumns(
    ["key", "year / 10 * 10", "words"],
    `(SELECT key, year, words FROM items WHERE has_text AND ${sql} ORDER BY year NULLS LAST)`,
    ...values,
  );
  const rows = new Map<number | null, Omit<DecadeHits, "perMillionWords">>();
  for (const [at, decade] of decades.entries()) {
    const row = rows.get(decade) ?? { decade, hits: 0, itemsWithHits: 0, items: 0, words: 0 };
    row.hits += counts.get(items[at]) ?? 0;
    row.itemsWithHits += Number(counts.has(items[at]));
    row.items++;
    row.words += words[at];
    rows.set(decade, row);
  }
  return [...rows.values()].map((row) => ({ ...row, perMillionWords: (1e6 * row.hits) / (row.words || 1) }));
}
