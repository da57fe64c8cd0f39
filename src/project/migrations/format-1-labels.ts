import { digestOf } from "../digest.ts";

interface Format1Label {
  /** The page's number and the box, between blanks. Empty for a whole item. */
  place: string;
  verdict: string;
  joint: boolean | number;
  annotator: string;
  time: string;
}

/**
 * Gives ids to one item's labels of format 1, oldest first, such that a label gets the same id in every project and in
 * an exported file. A withdrawal named nothing then: it took back the last verdict of its annotator, or the last joint one.
 */
export function withFormat1Ids<Label extends Format1Label>(
  labels: readonly Label[],
): (Label & { id: string; withdraws: string | null })[] {
  const stacks = new Map<string, string[]>();
  const ties = new Map<string, number>();
  return labels.map((label) => {
    const { place, verdict, joint, annotator, time } = label;
    const voice = JSON.stringify([place, joint ? null : annotator]);
    const stack = stacks.get(voice) ?? [];
    stacks.set(voice, stack);
    const withdraws = verdict === "withdrawn" ? (stack.pop() ?? null) : null;
    // Labels of one moment are ordered by id, so the id must keep the order that they had.
    const tie = ties.get(time) ?? 0;
    ties.set(time, tie + 1);
    const id = `f${tie.toString(36).padStart(3, "0")}${digestOf([voice, verdict, time, withdraws])}`;
    if (verdict !== "withdrawn") stack.push(id);
    return { ...label, id, withdraws };
  });
}
