import type { Box } from "../formats/format.ts";
import { isWanted, type Label } from "../labels/label.ts";

/** The joint decision among the labels that a verdict rests on. */
export function jointDecisionIn(labels: readonly Label[]): Label | undefined {
  return labels.findLast(({ joint }) => joint);
}

/** Whether a verdict on a unit, or on one of its boxes, would change what was decided together. */
export function overrules({ verdict, box }: { verdict: Label["verdict"]; box?: Box }, decision: Label): boolean {
  return box ? isWanted(verdict) && !isWanted(decision.verdict) : verdict !== decision.verdict;
}
