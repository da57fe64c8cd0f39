import { GleanerError, UsageError } from "../basics/errors.ts";
import type { Task } from "../basics/task.ts";
import { firstFew } from "../basics/wording.ts";
import {
  type EditionDecision,
  editionDecisionHistory,
  insertEditionDecision,
  standingEditionDecisions,
} from "../catalogue/edition-decisions.ts";
import { itemKey, itemKeys } from "../catalogue/items.ts";
import { randomId } from "../project/digest.ts";
import type { Project } from "../project/project.ts";
import { annotatorNamed } from "./annotators.ts";
import { timeAfter } from "./label.ts";
import { noteLabelsChanged } from "./state.ts";

export interface DecisionOptions {
  /** By default GLEANER_ANNOTATOR, or else the login name. */
  annotator?: string;
}

export interface ListedDecision extends Pick<EditionDecision, "decision" | "annotator" | "time"> {
  id: string;
  other: string;
}

type Pair = [number, number];

const MOST_BOOKS = 200;

/** It is on disk when this returns. */
export function decideOnPairs(
  project: Project,
  pairs: readonly Pair[],
  decision: EditionDecision["decision"],
  options: DecisionOptions,
): void {
  project.database.transaction(() => {
    const { annotator } = annotatorNamed(project, options.annotator);
    const time = timeAfter(editionDecisionHistory(project).at(-1)?.time);
    for (const [one, other] of pairs) {
      if (one === other) throw new UsageError("That is the same book twice. Name another.");
      insertEditionDecision(project, { id: randomId("e"), one, other, decision, annotator, time });
    }
    noteLabelsChanged(project);
  });
}

function keysOf(project: Project, ids: readonly string[]): number[] {
  if (ids.length > MOST_BOOKS) throw new UsageError(`Name at most ${MOST_BOOKS} books at a time.`);
  return [...new Set(ids.map((id) => itemKey(project, id)))];
}

function pairsAmong(items: readonly number[]): Pair[] {
  if (items.length < 2) throw new UsageError("Name at least two different books.");
  return items.flatMap((one, at) => items.slice(at + 1).map((other): Pair => [one, other]));
}

function idOf(project: Project, item: number): string {
  return project.database.value("SELECT id FROM all_items WHERE key = ?", item) as string;
}

/** Makes one work of these books, each with the editions that it has. */
export function joinEditions(
  project: Project,
  ids: readonly string[],
  options: DecisionOptions = {},
  task: Task = {},
): void {
  const items = keysOf(project, ids);
  decideOnPairs(project, pairsAmong(items), "joined", options);
  const barred = standingEditionDecisions(project)
    .filter(({ decision, one, other }) => decision === "split" && (items.includes(one) || items.includes(other)))
    .map(({ one, other }) => idOf(project, items.includes(one) ? other : one));
  if (barred.length === 0) return;
  const names = firstFew([...new Set(barred)], 5);
  task.onNotice?.(
    `An earlier split still keeps these books apart from ${names}. Take it back with: gleaner editions forget`,
  );
}

/** Puts each of these books in another group than the others. A single book is taken out of its group. */
export async function splitEditions(
  project: Project,
  ids: readonly string[],
  options: DecisionOptions = {},
  task: Task = {},
): Promise<void> {
  const items = keysOf(project, ids);
  if (ids.length !== 1) return decideOnPairs(project, pairsAmong(items), "split", options);
  const { editionGroups, otherEditions } = await import("../search/editions/editions.ts");
  const [item] = items;
  const all = itemKeys(project);
  const groups = await editionGroups(project, all, task);
  const own = groups[all.indexOf(item)];
  const members = new Set([
    ...all.filter((_, at) => groups[at] === own),
    ...(await otherEditions(project, item, task)),
  ]);
  members.delete(item);
  if (members.size === 0) throw new GleanerError(`${ids[0]} is in no group. List the groups with: gleaner editions`);
  decideOnPairs(
    project,
    [...members].map((other) => [item, other]),
    "split",
    options,
  );
}

/** Takes back what was decided between these books, or all that was decided on a single one. Gives the number of pairs. */
export function forgetEditionDecisions(
  project: Project,
  ids: readonly string[],
  options: DecisionOptions = {},
): number {
  const items = keysOf(project, ids);
  const pairs = standingEditionDecisions(project)
    .map(({ one, other }): Pair => [one, other])
    .filter((pair) => pair.filter((item) => items.includes(item)).length === Math.min(2, items.length || 2));
  if (pairs.length === 0) {
    throw new GleanerError("Nothing has been decided on these. List the decisions with: gleaner editions decisions");
  }
  decideOnPairs(project, pairs, "withdrawn", options);
  return pairs.length;
}

/** The decisions that stand, the oldest first. */
export function listEditionDecisions(project: Project): ListedDecision[] {
  return standingEditionDecisions(project)
    .reverse()
    .map(({ one, other, decision, annotator, time }) => ({
      ...{ id: idOf(project, one), other: idOf(project, other) },
      ...{ decision, annotator, time },
    }));
}
