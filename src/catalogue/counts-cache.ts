import type { Database } from "../project/database.ts";
import type { Project } from "../project/project.ts";
import { COUNTS_VERSION } from "../text/word-counts.ts";

const SCHEMA = `
CREATE TABLE counts (item INTEGER PRIMARY KEY, digest TEXT NOT NULL, counts BLOB NOT NULL);
CREATE INDEX counts_digests ON counts (item, digest);
CREATE TABLE complete (revision INTEGER NOT NULL);`;

/** Each item's word counts. */
export function countsCache(project: Project): Database {
  return project.cache("counts", COUNTS_VERSION, SCHEMA);
}
