import { userInfo } from "node:os";
import { GleanerError } from "../errors.ts";
import type { Project } from "../project/project.ts";
import { type Genre, genreNamed } from "./genres.ts";
import { insertLabel, isWanted, type Label, labelHistory, type Provenance, type Target } from "./label.ts";
import { provenanceFinder } from "./provenance.ts";
import { parsePageRange, tidy } from "./spelling.ts";
import { resolveTarget, type TargetName } from "./targets.ts";
import { voiceOf, withoutWithdrawn } from "./verdicts.ts";

export interface NewLabel extends TargetName, Partial<Provenance> {
  verdict: Label["verdict"];
  /** By default GLEANER_ANNOTATOR, or else the login name. */
  annotator?: string;
  note?: string;
  pageRange?: string;
  lookAlike?: boolean;
  joint?: boolean;
  /** Any unique text. A label that is sent again with the same token is stored once. */
  token?: string;
}

export function defaultAnnotator(): string {
  return process.env.GLEANER_ANNOTATOR || userInfo().username;
}

/** Stores one verdict. It is on disk when this returns. Without an `origin`, Gleaner works out how the item came up. */
export function addLabel(project: Project, genreName: string, given: NewLabel): Label {
  const genre = genreNamed(project, genreName);
  return project.database.transaction(() => {
    const target = resolveTarget(project, genre, given);
    const history = labelHistory(project, genre, target.item);
    const sent = project.database.value<number>("SELECT key FROM labels WHERE token = ?", given.token ?? null);
    const stored = history.find(({ key }) => key === sent);
    if (stored) return stored;
    const provenance = provenanceFinder(project, genre, "manual");
    const label = completeLabel(genre, given, target, { provenance, time: timeAfter(history), imported: false });
    if (label.verdict === "withdrawn" && !withoutWithdrawn(history).some((old) => voiceOf(old) === voiceOf(label))) {
      throw new GleanerError(
        `${label.annotator} has no verdict on ${given.id} to withdraw. Check the id and --annotator.`,
      );
    }
    return insertLabel(project, genre, label, given.token);
  });
}

/** Now, unless a clock elsewhere ran ahead: a new verdict must come after those that it replaces. */
export function timeAfter(history: readonly Label[]): string {
  return new Date(Math.max(Date.now(), Date.parse(history.at(-1)?.time ?? "1970") + 1)).toISOString();
}

export function completeLabel(
  genre: Genre,
  given: NewLabel,
  target: Target,
  { provenance, time, imported }: { provenance: (target: Target) => Provenance; time: string; imported: boolean },
): Omit<Label, "key"> {
  if (given.pageRange && (genre.judgedBy === "image" || !isWanted(given.verdict))) {
    throw new GleanerError("A range of pages goes only with yes or partly on a book. Leave it out.");
  }
  if (given.lookAlike && given.verdict !== "no") throw new GleanerError("A look-alike is not the genre. Label it no.");
  const { origin, sample = null, model = null, rank = null, round = null } = given;
  return {
    ...target,
    ...(origin ? { origin, sample, model, rank, round } : provenance(target)),
    verdict: given.verdict,
    pageRange: given.pageRange ? parsePageRange(given.pageRange) : null,
    lookAlike: given.lookAlike ?? false,
    joint: given.joint ?? false,
    annotator: tidy(given.annotator ?? "") || defaultAnnotator(),
    note: tidy(given.note ?? ""),
    time,
    imported,
  };
}
