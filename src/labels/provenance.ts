import type { Project } from "../project/project.ts";
import type { Genre } from "./genres.ts";
import type { Origin, Provenance, Target } from "./label.ts";
import { unitsOf } from "./label.ts";

const UNKNOWN = { sample: null, model: null, rank: null, round: null };

export interface Circumstances {
  /** When the verdict was given. */
  time: string;
  /** Which of the lists that the project has printed the annotator may have been reading. */
  mayHaveRead: readonly ("ranking" | "search")[];
  otherwise: Origin;
}

/** How a target came up: in a random sample, or else in a ranking or search of this genre that listed it beforehand. */
export function provenanceOf(
  { database }: Project,
  genre: Genre,
  target: Target,
  { time, mayHaveRead, otherwise }: Circumstances,
): Provenance {
  const asked = [genre.key, JSON.stringify(unitsOf(target)), time];
  const sample = database.value<string>(
    "SELECT name FROM samples CROSS JOIN sample_units ON sample = key WHERE genre = ? AND unit IN (SELECT value FROM json_each(?)) AND time <= ? ORDER BY time",
    ...asked,
  );
  if (sample) return { ...UNKNOWN, origin: "random", sample };
  const proposal =
    mayHaveRead.includes("ranking") &&
    database.get<Pick<Provenance, "model" | "rank" | "round">>(
      "SELECT model, rank, round FROM proposals WHERE genre = ? AND unit IN (SELECT value FROM json_each(?)) AND time <= ? ORDER BY round DESC",
      ...asked,
    );
  if (proposal) return { ...UNKNOWN, ...proposal, origin: "model" };
  const sql = "SELECT 1 FROM searches WHERE genre = ? AND time <= ? AND instr(items, ?)";
  const isHit = mayHaveRead.includes("search") && database.get(sql, genre.key, time, `,${target.item},`);
  return { ...UNKNOWN, origin: isHit ? "search" : otherwise };
}
