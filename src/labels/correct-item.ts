import { CORRECTABLE, type Correction, correctionHistory, insertCorrection } from "../catalogue/corrections.ts";
import { describeItem } from "../catalogue/describe.ts";
import { itemKey } from "../catalogue/items.ts";
import { nextRevision } from "../project/change-log.ts";
import type { Project } from "../project/project.ts";
import { annotatorNamed } from "./annotators.ts";
import { timeAfter } from "./label.ts";
import { tidy } from "./spelling.ts";

/** An empty text goes back to what the catalogue says. */
export type ItemCorrections = Partial<Record<Correction["field"], string | number>> & { annotator?: string };

/** Corrects an item's title, author or year, in every genre and through every later import. */
export function correctItem(project: Project, id: string, given: ItemCorrections): void {
  project.database.transaction(() => {
    const item = itemKey(project, id);
    const { annotator } = annotatorNamed(project, given.annotator);
    const time = timeAfter(correctionHistory(project, item).at(-1)?.time);
    const corrections = CORRECTABLE.filter((field) => given[field] !== undefined).map((field) => ({
      field,
      value: tidy(String(given[field])) || null,
      annotator,
      time,
    }));
    addCorrections(project, item, corrections);
  });
}

/** Stores those that the item does not have yet, and returns how many that is. */
export function addCorrections(project: Project, item: number, corrections: readonly Correction[]): number {
  const added = corrections.filter((correction) => insertCorrection(project, item, correction)).length;
  if (added > 0) describeItem(project, item, nextRevision(project));
  return added;
}
