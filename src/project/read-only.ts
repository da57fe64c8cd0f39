import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Database } from "./database.ts";
import { randomId } from "./digest.ts";
import { MIGRATIONS, migrate } from "./migrate.ts";

/** Opens a project's database without writing a byte beside it. One of an older format is upgraded in memory. */
export function openReadOnly(path: string, folder: string): Database {
  // With exclusive locking SQLite reads the log with no index file, and `unix-none` grants that lock to a reader.
  const hasLog = (statSync(`${path}-wal`, { throwIfNoEntry: false })?.size ?? 0) > 0;
  const way = hasLog ? `vfs=${process.platform === "win32" ? "win32" : "unix"}-none` : "immutable=1";
  const stored = new Database(`${pathToFileURL(path).href}?${way}`, { readOnly: true });
  stored.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA temp_store = MEMORY");
  if (stored.value("PRAGMA user_version") === MIGRATIONS.length) return stored;
  const address = `file:/${randomId("m")}?vfs=memdb`;
  const copy = new Database(address);
  try {
    stored.run("VACUUM INTO ?", address);
  } finally {
    stored.close();
  }
  copy.exec("PRAGMA temp_store = MEMORY");
  migrate(copy, folder, { backUp: false });
  copy.exec("PRAGMA query_only = ON");
  return copy;
}
