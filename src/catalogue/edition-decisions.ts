import type { Project } from "../project/project.ts";

export const EDITION_DECISIONS = ["joined", "split", "withdrawn"] as const;

/** That two items are one work or are not, whatever Gleaner makes of them. */
export interface EditionDecision {
  /** The same in every project that has it. */
  id: string;
  one: number;
  other: number;
  decision: (typeof EDITION_DECISIONS)[number];
  annotator: string;
  time: string;
}

/** All that were ever made, oldest first. Ids break ties, so that the order is the same in every project. */
export function editionDecisionHistory(project: Project): EditionDecision[] {
  return project.database.all(
    "SELECT id, one, other, decision, annotator, time FROM edition_decisions ORDER BY time, id",
  );
}

/** The latest on each pair, unless it was withdrawn; newest first. */
export function standingEditionDecisions(project: Project): EditionDecision[] {
  const history = editionDecisionHistory(project);
  const latest = new Set(new Map(history.map((decision) => [`${decision.one} ${decision.other}`, decision])).values());
  return history.filter((decision) => latest.has(decision) && decision.decision !== "withdrawn").reverse();
}

export function insertEditionDecision(
  project: Project,
  { id, one, other, decision, annotator, time }: EditionDecision,
): void {
  project.database.run(
    "INSERT OR IGNORE INTO edition_decisions (id, one, other, decision, annotator, time) VALUES (?, ?, ?, ?, ?, ?)",
    ...[id, Math.min(one, other), Math.max(one, other), decision, annotator, time],
  );
}
