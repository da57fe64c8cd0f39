import { patternMatcher } from "../catalogue/search.ts";
import type { Project } from "../project/project.ts";
import type { Genre } from "./genres.ts";
import { type Origin, type Provenance, type Target, unitOf } from "./label.ts";
import { searchedPatterns } from "./search.ts";

const UNKNOWN = { sample: null, model: null, rank: null, round: null };

/**
 * Works out how targets came up, from what the project has shown its users: a random sample first, then the head
 * of a ranking, then a search. What `wasKnown` beforehand is no credit to either of the last two.
 */
export function provenanceFinder(
  project: Project,
  genre: Genre,
  otherwise: Origin,
  wasKnown = false,
): (target: Target) => Provenance {
  const { database } = project;
  const searched = patternMatcher(searchedPatterns(project));
  return (target) => {
    const sample = database.value<string>(
      "SELECT name FROM samples CROSS JOIN sample_units ON sample = key WHERE genre = ? AND unit = ? ORDER BY key",
      genre.key,
      unitOf(target),
    );
    if (sample) return { ...UNKNOWN, origin: "random", sample };
    if (wasKnown) return { ...UNKNOWN, origin: otherwise };
    const proposal = database.get<Pick<Provenance, "model" | "rank" | "round">>(
      "SELECT model, rank, round FROM proposals WHERE genre = ? AND unit = ?",
      genre.key,
      unitOf(target),
    );
    if (proposal) return { ...UNKNOWN, ...proposal, origin: "model" };
    const item = database.get("SELECT title, subjects FROM items WHERE key = ?", target.item);
    const isHit = searched(item as { title: string; subjects: string }).length > 0;
    return { ...UNKNOWN, origin: isHit ? "search" : otherwise };
  };
}
