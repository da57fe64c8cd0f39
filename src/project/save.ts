import { existsSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { GleanerError } from "../basics/errors.ts";
import { DATABASE_NAME } from "./project.ts";

type Kind = "file" | "folder";

/** A file may be replaced, unless it is a project's. Files left in a folder would pass for finds. */
export function checkDestination(path: string, kind: Kind): void {
  if (!existsSync(path)) return;
  const stats = statSync(path);
  const isFree = kind === "folder" ? stats.isDirectory() && readdirSync(path).length === 0 : stats.isFile();
  if (!isFree || basename(path).toLowerCase().startsWith(DATABASE_NAME)) {
    throw new GleanerError(`${path} is in use. Name a new ${kind === "folder" ? "or empty folder" : "file"}.`);
  }
}

/** Gives `write` another path to fill, so that nothing is at `path` until all of it is. */
export async function saveWhole<Result>(
  path: string,
  kind: Kind,
  write: (unfinished: string) => Promise<Result>,
): Promise<Result> {
  checkDestination(path, kind);
  const unfinished = join(dirname(resolve(path)), `.${basename(resolve(path))}.unfinished`);
  const discard = (): void => rmSync(unfinished, { recursive: true, force: true });
  discard();
  mkdirSync(kind === "folder" ? unfinished : dirname(unfinished), { recursive: true });
  process.once("exit", discard);
  try {
    const result = await write(unfinished);
    if (kind === "folder" && existsSync(path)) rmdirSync(path);
    renameSync(unfinished, path);
    return result;
  } finally {
    process.off("exit", discard);
    discard();
  }
}

export function saveText(path: string, text: string): Promise<void> {
  return saveWhole(path, "file", (unfinished) => writeFile(unfinished, text));
}
