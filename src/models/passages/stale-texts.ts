import { HAS_PASSAGES } from "../../import/text-pages/ensure-text-pages.ts";
import type { Database } from "../../project/database.ts";
import type { Project } from "../../project/project.ts";

/** Drops from a cache's table `texts` those that have changed or gone. Gives each text's digest, and the items that it lacks. */
export function dropStaleTexts(project: Project, cache: Database): { digests: Map<number, string>; lacking: number[] } {
  const digests = new Map(
    project.database.gather<[number, string]>("json_array(key, digest)", `items WHERE ${HAS_PASSAGES}`),
  );
  const stored = new Map(cache.gather<[number, string]>("json_array(item, digest)", "texts"));
  const differs = (item: number): boolean => stored.get(item) !== digests.get(item);
  cache.run(
    "DELETE FROM texts WHERE item IN (SELECT value FROM json_each(?))",
    JSON.stringify([...stored.keys()].filter(differs)),
  );
  return { digests, lacking: [...digests.keys()].filter(differs) };
}
