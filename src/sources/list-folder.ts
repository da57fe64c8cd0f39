import { readdir } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { GleanerError } from "../basics/errors.ts";
import { fileProblem } from "./open-file.ts";
import { isFolderOnDisk, leadsToFolder } from "./walk.ts";

export interface FolderListing {
  path: string;
  parent: string;
  /** Folders first. */
  entries: { name: string; path: string; isFolder: boolean }[];
  /** How many more entries there are than are listed. */
  more: number;
}

const MOST_ENTRIES = 300;

/** The names in a folder, or beside a file, for someone who is choosing what to import. */
export async function listFolder(given: string, { containing = "", most = MOST_ENTRIES } = {}): Promise<FolderListing> {
  const path = isFolderOnDisk(given) ? resolve(given) : dirname(resolve(given));
  const found = await readdir(path, { withFileTypes: true }).catch((error) => {
    throw new GleanerError(`Cannot open ${path}: ${fileProblem(error)}. Choose another folder.`);
  });
  const entries = found
    .filter(({ name }) => !name.startsWith(".") && name.toLowerCase().includes(containing.toLowerCase()))
    .map((entry) => ({ name: entry.name, isFolder: leadsToFolder(path, entry) }))
    .sort((one, other) => Number(other.isFolder) - Number(one.isFolder) || (one.name < other.name ? -1 : 1));
  return {
    path,
    parent: dirname(path),
    entries: entries.slice(0, most).map((entry) => ({ ...entry, path: join(path, entry.name) })),
    more: Math.max(0, entries.length - most),
  };
}
