import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";

/**
 * Windows and macOS reach one file by names in any letter case, but a project must know it by one location. Gives a
 * function that spells a path, or a folder above it, as the first of the `known` ones does.
 */
export function speller(known: Iterable<string>): (path: string) => string {
  const spellings = new Map(Array.from(known, (path) => [folded(path), path] as const).reverse());
  const spell = (path: string): string => {
    const other = spellings.get(folded(path));
    if (other !== undefined && (other === path || isSameFile(path, other))) return other;
    const folder = dirname(path);
    return folder === path ? path : spell(folder) + path.slice(folder.length);
  };
  return spell;
}

function folded(path: string): string {
  return path.normalize("NFC").toLowerCase();
}

function isSameFile(...paths: [string, string]): boolean {
  if (!paths.every(existsSync)) return false;
  const [one, other] = paths.map((path) => statSync(path, { bigint: true }));
  return one.ino === other.ino && one.dev === other.dev;
}
