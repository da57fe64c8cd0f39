import { cacheOf } from "../cache/derived.ts";
import { job } from "../jobs/job.ts";
import type { Database } from "../project/database.ts";
import type { Project } from "../project/project.ts";
import { diskPathsOf } from "../sources/location.ts";
import { COUNTS_VERSION } from "../text/word-counts.ts";

/** Each item's word counts. Importing stores them as it reads. */
export const COUNTS_TABLES = {
  name: "counts",
  version: COUNTS_VERSION,
  schema: `CREATE TABLE counts (item INTEGER PRIMARY KEY, digest TEXT NOT NULL, counts BLOB NOT NULL);
    CREATE INDEX counts_digests ON counts (item, digest)`,
};

export function countsCache(project: Project): Database {
  return cacheOf(project, COUNTS_TABLES);
}

const sharedCounts = new WeakMap<Project, Map<number, Uint8Array>>();

/** Counts that threads share stay where they are, and leave only their digest in the cache. */
export function storeCounts(project: Project, item: number, digest: string, counts: Uint8Array): void {
  const isShared = counts.buffer instanceof SharedArrayBuffer;
  const shared = sharedCounts.get(project) ?? new Map<number, Uint8Array>();
  sharedCounts.set(project, shared);
  if (isShared) shared.set(item, counts);
  else shared.delete(item);
  const sql = "INSERT OR REPLACE INTO counts (item, digest, counts) VALUES (?, ?, coalesce(?, x''))";
  countsCache(project).run(sql, item, digest, isShared ? null : counts);
}

export function readCounts(project: Project, item: number): Uint8Array | undefined {
  return (
    sharedCounts.get(project)?.get(item) ?? countsCache(project).value("SELECT counts FROM counts WHERE item = ?", item)
  );
}

export const readFilesJob = job<typeof import("./read-files.job.ts")>("read-files", {
  paths: (files) => diskPathsOf(files.map(({ location }) => location)),
  divide: (files) => files.map((file) => [file]),
  setAside: (files, problem) => files.map((file) => ({ ...file, documents: [], problem })),
});

export const readRowsJob = job<typeof import("./tables/read-rows.job.ts")>("read-rows");
