import { GleanerError } from "../errors.ts";
import { latestRevision } from "../project/change-log.ts";
import type { Project } from "../project/project.ts";
import { isWebLocation } from "../sources/location.ts";
import { listFiles } from "../sources/walk.ts";
import type { Task } from "../task.ts";
import { counted, firstFew } from "../wording.ts";
import { countsCache } from "./counts-cache.ts";

/** Reads again whichever texts have no word counts in the cache. */
export async function ensureCounts(project: Project, task: Task = {}): Promise<void> {
  if (countsCache(project).value("SELECT revision FROM complete") !== latestRevision(project))
    await repairCounts(project, task);
}

/** Like `ensureCounts`, but looks at every item. Returns how many files had to be read. */
export async function repairCounts(project: Project, task: Task = {}): Promise<number> {
  const cache = countsCache(project);
  const missing = locationsWithoutCounts(project);
  if (missing.length > 0) await recount(project, missing, task);
  cache.transaction(() => {
    cache.run("DELETE FROM complete");
    cache.run("INSERT INTO complete VALUES (?)", latestRevision(project));
  });
  return missing.length;
}

export function readCounts(project: Project, item: number): Uint8Array | undefined {
  return countsCache(project).value<Uint8Array>("SELECT counts FROM counts WHERE item = ?", item);
}

function locationsWithoutCounts(project: Project): string[] {
  const entry = "item || ' ' || digest";
  const stored = new Set(
    countsCache(project).gather<string>(entry, "(SELECT item, digest FROM counts INDEXED BY counts_digests)"),
  );
  const needed = project.database.gather<string>(entry, "(SELECT key AS item, digest FROM items WHERE has_text)");
  const locationOf = (item: string): string =>
    project.database.value(
      "SELECT location FROM items JOIN files ON files.key = file WHERE items.key = ?",
      Number.parseInt(item, 10),
    ) as string;
  return [...new Set(needed.filter((item) => !stored.has(item)).map(locationOf))];
}

async function recount(project: Project, locations: string[], task: Task): Promise<void> {
  const addresses = locations.filter(isWebLocation);
  const files = listFiles(locations.filter((location) => !isWebLocation(location))).concat(
    addresses.length > 0
      ? await (await import("./remote/remote-files.ts")).reachableFiles(project, addresses, task)
      : [],
  );
  const lost = files.filter(({ problem }) => problem).map(({ location }) => location);
  // A few lost files are named and left out. Many mean a moved folder or an unplugged disk, and no fair ranking.
  const texts = project.database.value<number>("SELECT count(*) FROM items WHERE has_text") as number;
  if (lost.length > texts / 10) {
    throw new GleanerError(
      `The cache must be remade, but Gleaner cannot reach ${counted(lost.length, "source file")}: ${firstFew(lost, 2)}. ` +
        "If they have moved, run: gleaner relocate OLD NEW",
    );
  }
  const { readIntoProject } = await import("./import/read-into-project.ts");
  for (const { location, problem } of (await readIntoProject(project, files, {}, task)).faulty) {
    task.onNotice?.(`Left out ${location}: ${problem}. Import it again once it can be read.`);
  }
}
