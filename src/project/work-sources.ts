import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { GleanerError } from "../basics/errors.ts";
import type { Project } from "./project.ts";

/** A work folder gives results for all that it holds, so a later run may add sources to it but not leave any out. */
export function holdWorkSources(project: Project, sources: readonly string[]): void {
  const given = sources.map((source) => (existsSync(source) ? resolve(source) : source));
  const leftOut = (JSON.parse(project.setting("work sources") ?? "[]") as string[]).find((old) => !given.includes(old));
  if (leftOut) {
    throw new GleanerError(`The work folder also holds ${leftOut}. Name that source too, or give --work a new folder.`);
  }
  project.saveSetting("work sources", JSON.stringify(given));
}
