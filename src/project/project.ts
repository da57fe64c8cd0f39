import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { GleanerError } from "../errors.ts";
import type { Runner } from "../jobs/job.ts";
import { threadRunner } from "../jobs/threads.ts";
import { openCache } from "./cache.ts";
import { Database, isDamage, releaseClosedDatabases, TEMPORARY } from "./database.ts";
import { migrate } from "./migrate.ts";

export const DATABASE_NAME = "gleaner.sqlite";

export interface ProjectOptions {
  /** Threads for heavy work; by default one per core. */
  threads?: number;
  /** Runs heavy work in place of the threads. The project closes it. */
  runner?: Runner;
}

const DURABLE = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON";
const REMAKEABLE = "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL";
const THROWAWAY = "PRAGMA journal_mode = MEMORY; PRAGMA foreign_keys = OFF; PRAGMA cache_size = -65536";

/** An open project: the database of what cannot be remade, the cache of what can, and the means to do heavy work. */
export class Project {
  readonly folder: string;
  readonly database: Database;
  readonly runner: Runner;
  /** Nothing in it outlives the command, so nothing is worth syncing to disk or preparing for later. */
  readonly isThrowaway: boolean;
  readonly #caches = new Map<string, Database>();

  constructor(folder: string, options: ProjectOptions & { isThrowaway?: boolean } = {}) {
    this.folder = folder;
    this.isThrowaway = options.isThrowaway ?? false;
    this.runner = options.runner ?? threadRunner(options.threads);
    this.database = new Database(this.isThrowaway ? TEMPORARY : join(folder, DATABASE_NAME));
    try {
      if (this.isThrowaway) this.database.exec(THROWAWAY);
      migrate(this.database, folder);
      if (!this.isThrowaway) this.database.exec(`${DURABLE}; PRAGMA cache_size = -32768`);
    } catch (error) {
      this.database.close();
      if (!isDamage(error)) throw error;
      throw new GleanerError(
        `${join(folder, DATABASE_NAME)} is damaged. Keep a copy of it, then put the newest file from backups/ in its place.`,
      );
    }
  }

  get cacheFolder(): string {
    const folder = join(this.folder, "cache");
    mkdirSync(folder, { recursive: true });
    return folder;
  }

  /** The cache database `name`, made from `schema` if it is missing, damaged, or of another version or project. */
  cache(name: string, version: string | number, schema: string): Database {
    let cache = this.#caches.get(name);
    if (!cache) {
      const pragmas = this.isThrowaway ? THROWAWAY : REMAKEABLE;
      cache = openCache(
        this.isThrowaway ? TEMPORARY : join(this.cacheFolder, `${name}.sqlite`),
        `${this.identity} ${version}`,
        schema,
        pragmas,
      );
      this.#caches.set(name, cache);
    }
    return cache;
  }

  /** Random, and the same wherever the project is moved. */
  get identity(): string {
    if (!this.setting("identity")) {
      this.database.run("INSERT OR IGNORE INTO settings VALUES ('identity', hex(randomblob(12)))");
    }
    return this.setting("identity") as string;
  }

  setting(name: string): string | undefined {
    return this.database.value<string>("SELECT value FROM settings WHERE name = ?", name);
  }

  saveSetting(name: string, value: string): void {
    this.database.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value);
  }

  closeCaches(): void {
    for (const cache of this.#caches.values()) cache.close();
    this.#caches.clear();
  }

  async close(): Promise<void> {
    await this.runner.close();
    this.closeCaches();
    this.database.close();
    // Windows cannot move or delete an open file.
    if (process.platform === "win32") await releaseClosedDatabases();
  }
}
