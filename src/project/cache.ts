import { rmSync } from "node:fs";
import { Database, isDamage } from "./database.ts";

export function removeDatabase(path: string): void {
  for (const suffix of ["", "-wal", "-shm"]) rmSync(path + suffix, { force: true });
}

/** Opens a database of remakeable data, starting it afresh if it is damaged or was made for another `version`. */
export function openCache(path: string, version: string, schema: string, pragmas: string): Database {
  const open = (): Database => {
    const cache = new Database(path);
    try {
      cache.exec(`PRAGMA page_size = 16384; ${pragmas}`);
      if (storedVersion(cache) !== version) cache.transaction(() => reset(cache, version, schema));
      return cache;
    } catch (error) {
      cache.close();
      throw error;
    }
  };
  try {
    return open();
  } catch (error) {
    if (!isDamage(error)) throw error;
    removeDatabase(path);
    return open();
  }
}

function storedVersion(cache: Database): string | undefined {
  if (!cache.get("SELECT 1 FROM sqlite_schema WHERE name = 'cache_version'")) return undefined;
  return cache.value<string>("SELECT version FROM cache_version");
}

function reset(cache: Database, version: string, schema: string): void {
  // Another process may have done it while this one waited for the lock.
  if (storedVersion(cache) === version) return;
  const tables = cache.all<{ name: string }>(
    "SELECT name FROM pragma_table_list WHERE type IN ('table', 'virtual') AND name NOT LIKE 'sqlite_%'",
  );
  for (const { name } of tables) cache.exec(`DROP TABLE IF EXISTS "${name}"`);
  cache.exec(`CREATE TABLE cache_version (version TEXT); ${schema}`);
  cache.run("INSERT INTO cache_version VALUES (?)", version);
}
