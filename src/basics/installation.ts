import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const manifest = createRequire(import.meta.url).resolve("gleaner/package.json");

export const VERSION: string = JSON.parse(readFileSync(manifest, "utf8")).version;

/** The path of a file that ships in the package, such as `models/verse.json`. */
export function installedPath(...parts: string[]): string {
  return join(dirname(manifest), ...parts);
}
