import { userInfo } from "node:os";
import { groupBy } from "../basics/collections.ts";
import { GleanerError, UsageError } from "../basics/errors.ts";
import { didYouMean } from "../basics/wording.ts";
import type { Project } from "../project/project.ts";
import type { Label } from "./label.ts";
import { timeAfter } from "./label.ts";
import { tidy } from "./spelling.ts";
import { noteLabelsChanged } from "./state.ts";

let knownLogin: string | undefined;

function loginName(): string {
  knownLogin ??= userInfo().username;
  return knownLogin;
}

const OWNER_SETTING = "annotator";

/** The name that the project's owner has given, which stands in for their login name. */
export function ownerName(project: Project): string | undefined {
  return project.setting(OWNER_SETTING);
}

/** Names the owner, and with that the verdicts that they have given so far. */
export function nameOwner(project: Project, name: string): void {
  const { annotator: old } = annotatorNamed(project);
  if (!tidy(name)) throw new UsageError("An annotator needs a name. Give one.");
  project.database.transaction(() => {
    const hasJudged = storedAnnotators(project).some((one) =>
      isSameAnnotator(one, { annotator: old, login: project.tag }),
    );
    if (hasJudged && old !== tidy(name)) renameAnnotator(project, old, name, { join: !ownerName(project) });
    else moveName(project, old, tidy(name));
    project.saveSetting(OWNER_SETTING, tidy(name));
  });
}

/** Carries a new name to where it is kept besides the labels. */
function moveName(project: Project, from: string, to: string): void {
  project.database.run("UPDATE guests SET annotator = ? WHERE annotator = ?", to, from);
  project.database.run("UPDATE OR REPLACE remarks SET annotator = ? WHERE annotator = ?", to, from);
  if (ownerName(project) === from) project.saveSetting(OWNER_SETTING, to);
}

export type Annotator = Pick<Label, "annotator" | "login">;

/** Many people log in as "user" or "admin", so a login name stands for one person only within one project. */
export function annotatorNamed(project: Project, name?: string): Annotator {
  const annotator = tidy(name ?? "") || process.env.GLEANER_ANNOTATOR || ownerName(project) || loginName();
  return { annotator, login: annotator === loginName() ? project.tag : null };
}

export function isSameAnnotator(one: Annotator, other: Annotator): boolean {
  return one.annotator === other.annotator && (!one.login || !other.login || one.login === other.login);
}

/** Gives each annotator's name, with the project's tag where two among `all` share a login name. */
export function annotatorNamer(all: readonly Annotator[]): (one: Annotator) => string {
  const tagged = groupBy(
    all.filter(({ login }) => login),
    ({ annotator }) => annotator,
  );
  const shared = new Set(
    [...tagged].flatMap(([name, same]) => (same.some(({ login }) => login !== same[0].login) ? name : [])),
  );
  return ({ annotator, login }) => (login && shared.has(annotator) ? `${annotator} (${login})` : annotator);
}

function storedAnnotators(project: Project): (Annotator & { labels: number; name: string })[] {
  const all = project.database.all<Annotator & { labels: number }>(
    "SELECT annotator, login, count(*) AS labels FROM all_labels WHERE NOT hidden GROUP BY 1, 2 ORDER BY 1, 2",
  );
  const nameOf = annotatorNamer(all);
  return all.map((one) => ({ ...one, name: nameOf(one) }));
}

/** Everyone who has given a verdict, in any genre. */
export function listAnnotators(project: Project): { name: string; labels: number }[] {
  return [...groupBy(storedAnnotators(project), ({ name }) => name)].map(([name, same]) => ({
    name,
    labels: same.reduce((sum, { labels }) => sum + labels, 0),
  }));
}

/**
 * Gives an annotator's labels and guest link a new name, and returns how many labels that is. The name travels with
 * exported labels. One that somebody has already is refused, unless `join` says that the two are one person.
 */
export function renameAnnotator(project: Project, from: string, to: string, { join = false } = {}): number {
  const { database } = project;
  const [oldName, newName] = [from, to].map(tidy);
  if (!newName) throw new UsageError("An annotator needs a name. Give one.");
  return database.transaction(() => {
    const all = storedAnnotators(project);
    const own = annotatorNamed(project, oldName);
    const meant = all.filter((one) => one.name === oldName || isSameAnnotator(one, { ...own, login: project.tag }));
    const names = [...new Set(all.map(({ name }) => name))];
    if (meant.length === 0) {
      throw new GleanerError(
        `Nobody called "${from}" has given a verdict.${didYouMean(from, names)} List them with: gleaner annotator list`,
      );
    }
    if (!join && all.some((one) => one.annotator === newName && !meant.includes(one))) {
      throw new GleanerError(`${newName} has given verdicts already. If the two are one person, add --join.`);
    }
    const time = timeOfRenaming(project);
    for (const { annotator, login } of meant) {
      database.run(
        `UPDATE all_labels SET former_annotator = json_array(annotator, login), annotator = ?, login = ?, renamed = ?
         WHERE annotator = ? AND login IS ?`,
        ...[newName, annotatorNamed(project, newName).login, time, annotator, login],
      );
    }
    moveName(project, oldName, newName);
    noteLabelsChanged(project);
    return meant.reduce((sum, { labels }) => sum + labels, 0);
  });
}

/** Gives the labels of the last renaming their earlier names, which also parts two annotators who were joined. */
export function undoRenaming(project: Project): number {
  const { database } = project;
  return database.transaction(() => {
    const undone = database.all<{ annotator: string; was: string }>(
      `SELECT annotator, former_annotator ->> 0 AS was FROM all_labels WHERE former_annotator IS NOT NULL
       AND renamed = (SELECT max(renamed) FROM all_labels WHERE former_annotator IS NOT NULL)`,
    );
    if (undone.length === 0) throw new GleanerError("No annotator has been renamed in this project.");
    database.run(
      `UPDATE all_labels SET annotator = former_annotator ->> 0, login = former_annotator ->> 1, former_annotator = NULL, renamed = ?
       WHERE former_annotator IS NOT NULL AND renamed = (SELECT max(renamed) FROM all_labels WHERE former_annotator IS NOT NULL)`,
      timeOfRenaming(project),
    );
    const [{ annotator, was }] = undone;
    if (!database.get("SELECT 1 FROM all_labels WHERE annotator = ?", annotator)) moveName(project, annotator, was);
    noteLabelsChanged(project);
    return undone.length;
  });
}

/** When projects are merged, the later name wins. */
function timeOfRenaming(project: Project): string {
  return timeAfter(project.database.value<string | null>("SELECT max(renamed) FROM all_labels"));
}
