// The index is made of segments, each a file that covers some tens of megabytes of text. It holds no words. It says of
// each block of text only whether a pattern may lie there, and a search then reads those blocks from their sources.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { GleanerError } from "../../basics/errors.ts";
import type { Task } from "../../basics/task.ts";
import { cacheOf, catchUp, type Derived } from "../../cache/derived.ts";
import type { TextPlace } from "../../content/text-batches.ts";
import { job, runInOrder } from "../../jobs/job.ts";
import type { Database } from "../../project/database.ts";
import { randomId } from "../../project/digest.ts";
import type { Project } from "../../project/project.ts";
import type { Segment } from "./index-texts.job.ts";

const indexTextsJob = job<typeof import("./index-texts.job.ts")>("index-texts");

const WORDS_PER_SEGMENT = 6_000_000;
/** The last segment is made again with the next texts if it is smaller, so that many small imports leave no clutter. */
const SMALL_SEGMENT_BYTES = 4_000_000;
/** A segment is made again once less of it is in use. */
const LEAST_IN_USE = 0.9;

/** Following the change log only notes which texts are due. They are read when a search first needs them. */
const TEXT_INDEX: Derived = {
  name: "text-index",
  version: 2,
  schema: `
    CREATE TABLE segments (key INTEGER PRIMARY KEY, file TEXT NOT NULL, first_item INTEGER NOT NULL,
      bytes INTEGER NOT NULL, checksum INTEGER NOT NULL);
    CREATE TABLE texts (item INTEGER PRIMARY KEY, segment INTEGER NOT NULL, start INTEGER NOT NULL,
      bytes INTEGER NOT NULL, source TEXT NOT NULL, stamp TEXT NOT NULL, is_plain INTEGER NOT NULL,
      is_divided INTEGER NOT NULL, words_only INTEGER NOT NULL, page_starts BLOB NOT NULL);
    CREATE INDEX texts_by_segment ON texts (segment, start, bytes);
    CREATE INDEX word_lists ON texts (item) WHERE words_only;
    CREATE TABLE due (item INTEGER PRIMARY KEY)`,
  update(project, cache, { items, isEverything }) {
    const sources = sourcesOf(project, items);
    cache.transaction(() => {
      if (isEverything) cache.exec("DELETE FROM texts; DELETE FROM due");
      for (const item of items) {
        const source = sources.get(item);
        if (source && source === cache.value("SELECT source FROM texts WHERE item = ?", item)) continue;
        cache.run("DELETE FROM texts WHERE item = ?", item);
        cache.run(source ? "INSERT OR IGNORE INTO due (item) VALUES (?)" : "DELETE FROM due WHERE item = ?", item);
      }
      const small = "segments WHERE bytes < ? AND EXISTS (SELECT 1 FROM due)";
      for (const key of cache.gather<number>("key", small, SMALL_SEGMENT_BYTES)) markDue(cache, "segment", key);
      dropWastefulSegments(project, cache);
    });
  },
};

/** For each item that has a text, something that changes with that text. */
function sourcesOf(project: Project, items: readonly number[]): Map<number, string> {
  const rows = project.database.lookUp<{ item: number; source: string }>(
    items,
    "items ON items.key = wanted.value AND has_text AND file IS NOT NULL",
    { item: "items.key", source: "concat_ws(' ', file, part, digest)" },
  );
  return new Map(rows.map(({ item, source }) => [item, source]));
}

export function segmentPath(project: Project, file: string): string {
  return join(project.cacheFolder, "text-index", file);
}

const lastUpdates = new WeakMap<Project, Promise<unknown>>();

/** The index, with every text in it that can be read. The others are named in a notice, and tried again next time. */
export function currentTextIndex(project: Project, task: Task = {}): Promise<Database> {
  // Searches that come together take turns, so that no text is indexed twice.
  const updated = Promise.allSettled([lastUpdates.get(project)]).then(async () => {
    catchUp(project, TEXT_INDEX, task);
    const cache = cacheOf(project, TEXT_INDEX);
    if (cache.get("SELECT 1 FROM due")) await indexDue(project, cache, task);
    return cache;
  });
  lastUpdates.set(project, updated);
  return updated;
}

async function indexDue(project: Project, cache: Database, task: Task): Promise<void> {
  const [{ refuseIfReplaced }, { textBatches }, { unreadableSource }] = await Promise.all([
    import("../../content/changed-sources.ts"),
    import("../../content/text-batches.ts"),
    import("../../content/item-text.ts"),
  ]);
  cache.transaction(() => dropWastefulSegments(project, cache));
  const problems: string[] = [];
  const due: number[] = [];
  for (const [at, item] of cache.gather<number>("item", "due").entries()) {
    // Lets a server answer meanwhile.
    if (at % 200 === 0) await new Promise(setImmediate);
    await refuseIfReplaced(project, item).then(
      () => due.push(item),
      (error) => (error instanceof GleanerError ? problems.push(error.message) : Promise.reject(error)),
    );
  }
  const sources = sourcesOf(project, due);
  let done = 0;
  task.onProgress?.({ step: "Indexing the texts", done, total: due.length });
  for await (const segment of runInOrder(
    project.runner,
    indexTextsJob,
    joined(textBatches(project, due)),
    task.signal,
  )) {
    if (segment.results.length > 0) storeSegment(project, cache, segment, sources);
    problems.push(...segment.unreadable.map(({ location, problem }) => unreadableSource(location, problem).message));
    done += segment.results.length;
    task.onProgress?.({ step: "Indexing the texts", done, total: due.length });
  }
  if (done > 0) cache.transaction(() => dropUnused(project, cache));
  tellOfUnsearched(problems, task);
}

export function tellOfUnsearched(problems: readonly string[], task: Task): void {
  const [first, ...others] = new Set(problems);
  const more = others.length > 0 ? ` The same goes for ${others.length} more; list them with: gleaner check` : "";
  if (first) task.onNotice?.(`Not every text was searched. ${first}${more}`);
}

function* joined(batches: readonly TextPlace[][]): Generator<TextPlace[]> {
  let places: TextPlace[] = [];
  let words = 0;
  for (const batch of batches) {
    places = places.concat(batch);
    words += batch.reduce((sum, place) => sum + place.words, 0);
    if (words < WORDS_PER_SEGMENT && batch !== batches.at(-1)) continue;
    yield places;
    places = [];
    words = 0;
  }
}

/** The file is written inside the transaction, so that another process never takes it for one that is left over. */
function storeSegment(project: Project, cache: Database, segment: Segment, sources: Map<number, string>): void {
  const file = `${randomId("s")}.bits`;
  cache.transaction(() => {
    mkdirSync(segmentPath(project, ""), { recursive: true });
    writeFileSync(segmentPath(project, file), segment.rows, { flush: true });
    const key = cache.run(
      "INSERT INTO segments (file, first_item, bytes, checksum) VALUES (?, ?, ?, ?)",
      file,
      segment.results.reduce((least, { item }) => Math.min(least, item), Number.POSITIVE_INFINITY),
      segment.bytes,
      crc32(segment.rows),
    );
    for (const { item, result } of segment.results) {
      const { starts, offset, stamp, isPlain, isDivided } = result;
      cache.run(
        `INSERT OR REPLACE INTO texts (item, segment, start, bytes, source, stamp, is_plain, is_divided, words_only, page_starts)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
        ...[item, key, offset, starts.at(-1) as number, sources.get(item) ?? "", stamp],
        ...[Number(isPlain), Number(isDivided), result.wordsOnly, new Uint8Array(starts.buffer)],
      );
      cache.run("DELETE FROM due WHERE item = ?", item);
    }
  });
}

function dropWastefulSegments(project: Project, cache: Database): void {
  const wasteful = "segments WHERE (SELECT total(texts.bytes) FROM texts WHERE segment = key) < ? * segments.bytes";
  for (const key of cache.gather<number>("key", wasteful, LEAST_IN_USE)) markDue(cache, "segment", key);
  dropUnused(project, cache);
}

/** Has the next search read an item's text again, or all those of a segment. */
export function markDue(cache: Database, what: "item" | "segment", key: number): void {
  cache.transaction(() => {
    cache.run(`INSERT OR IGNORE INTO due (item) SELECT item FROM texts WHERE ${what} = ?`, key);
    cache.run(`DELETE FROM texts WHERE ${what} = ?`, key);
  });
}

function dropUnused(project: Project, cache: Database): void {
  cache.run("DELETE FROM segments WHERE NOT EXISTS (SELECT 1 FROM texts WHERE segment = key)");
  const inUse = new Set(cache.gather<string>("file", "segments"));
  mkdirSync(segmentPath(project, ""), { recursive: true });
  for (const file of readdirSync(segmentPath(project, ""))) {
    if (!inUse.has(file)) rmSync(segmentPath(project, file), { force: true });
  }
}

/** Drops the segments whose files are not as they were written, and says whether there were any. */
export function dropDamagedTextIndex(project: Project): boolean {
  if (!readdirSync(project.cacheFolder).includes("text-index")) return false;
  const cache = cacheOf(project, TEXT_INDEX);
  const present = new Set(readdirSync(segmentPath(project, "")));
  return cache.transaction(() => {
    const damaged = cache
      .all<{ key: number; file: string; checksum: number }>("SELECT key, file, checksum FROM segments")
      .filter(
        ({ file, checksum }) => !present.has(file) || crc32(readFileSync(segmentPath(project, file))) !== checksum,
      );
    for (const { key } of damaged) markDue(cache, "segment", key);
    dropUnused(project, cache);
    return damaged.length > 0;
  });
}
