import { execFileSync } from "node:child_process";
import Papa from "papaparse";
import { installedPath } from "../../src/basics/installation.ts";
import type { Box } from "../../src/formats/format.ts";

export interface Finding extends Box {
  id: string;
}

/** The poems that the compiled program finds in some files. */
export function runPoems(paths: string[], flags: string[]): Finding[] {
  if (paths.length === 0) return [];
  const command = [installedPath("dist", "gleaner.js"), "poems", ...paths, ...flags];
  const csv = execFileSync(process.execPath, command, { encoding: "utf8", stdio: "pipe" });
  return Papa.parse<Record<string, string>>(csv.trim(), { header: true })
    .data.filter(({ poem }) => poem === "yes")
    .map(({ id, x, y, w, h }) => ({ id, x: +x, y: +y, w: +w, h: +h }));
}
