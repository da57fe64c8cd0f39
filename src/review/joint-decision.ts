import { isWanted, type Label } from "../labels/label.ts";

/** The joint decision among the labels that a verdict rests on. */
export function jointDecisionIn(labels: readonly Label[]): Label | undefined {
  return labels.findLast(({ joint }) => joint);
}

/** Whether a verdict on a unit, or on one of its boxes or passages, would change what was decided together. */
export function overrules(
  { verdict, box, span, passage }: { verdict: Label["verdict"] } & Partial<Record<"box" | "span" | "passage", object>>,
  decision: Label,
): boolean {
  return box || span || passage ? isWanted(verdict) && !isWanted(decision.verdict) : verdict !== decision.verdict;
}
