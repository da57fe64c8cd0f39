import { closeSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { removeAbandoned } from "../basics/abandoned.ts";
import type { Database } from "./database.ts";

/** A consistent copy of a database that may be in use. It has its name only once it is whole and on disk. */
export function copyDatabase(database: Database, path: string): void {
  const unfinished = `${path}.${process.pid}.partial`;
  mkdirSync(dirname(path), { recursive: true });
  removeAbandoned(dirname(path), /\.sqlite\.(\d+)\.partial(-journal)?$/);
  rmSync(unfinished, { force: true });
  try {
    database.run("VACUUM INTO ?", unfinished);
    const descriptor = openSync(unfinished, "r+");
    fsyncSync(descriptor);
    closeSync(descriptor);
    renameSync(unfinished, path);
  } finally {
    rmSync(unfinished, { force: true });
  }
}
