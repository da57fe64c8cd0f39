import { rmSync } from "node:fs";
import { crc32 } from "node:zlib";
import { Database, isDamage, TEMPORARY } from "./database.ts";

export function removeDatabase(path: string): void {
  for (const suffix of ["", "-wal", "-shm"]) rmSync(path + suffix, { force: true });
}

/** A connection that knows the function by which a cache's checksums are made. */
export function connectToCache(path: string): Database {
  const cache = new Database(path);
  cache.define("checksum", (value: string | Uint8Array | null): number => crc32(value ?? ""));
  return cache;
}

/** Opens a database of remakeable data, starting it afresh if it is damaged or was made for another `version`. */
export function openCache(path: string, version: string, schema: string, pragmas: string): Database {
  const open = (): Database => {
    const cache = connectToCache(path);
    try {
      cache.exec(`PRAGMA page_size = 16384; ${pragmas}`);
      if (storedVersion(cache) !== version) cache.transaction(() => reset(cache, version, schema, path !== TEMPORARY));
      cache.exec("CREATE TABLE IF NOT EXISTS caught_up (revision INTEGER NOT NULL)");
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

function reset(cache: Database, version: string, schema: string, isLasting: boolean): void {
  // Another process may have done it while this one waited for the lock.
  if (storedVersion(cache) === version) return;
  const tables = cache.all<{ name: string }>(
    "SELECT name FROM pragma_table_list WHERE type IN ('table', 'virtual') AND name NOT LIKE 'sqlite_%'",
  );
  for (const { name } of tables) cache.exec(`DROP TABLE IF EXISTS "${name}"`);
  cache.exec(`CREATE TABLE cache_version (version TEXT); ${schema}`);
  cache.run("INSERT INTO cache_version (version) VALUES (?)", version);
  if (isLasting) addChecksums(cache);
}

/** SQLite's integrity check compares each index with its table, so an index of checksums makes it see a changed byte. */
function addChecksums(cache: Database): void {
  const tables = cache.all<{ name: string; checksums: string }>(
    `SELECT list.name, group_concat('checksum("' || columns.name || '")') AS checksums
     FROM pragma_table_list AS list JOIN pragma_table_info(list.name) AS columns
     WHERE list.type = 'table' AND NOT list.wr AND list.name NOT LIKE 'sqlite_%' AND columns.type IN ('BLOB', 'TEXT')
     GROUP BY list.name`,
  );
  for (const { name, checksums } of tables) cache.exec(`CREATE INDEX "${name} checksums" ON "${name}" (${checksums})`);
}
