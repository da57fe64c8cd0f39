import {
  type EditionDecision,
  editionDecisionHistory,
  insertEditionDecision,
} from "../../catalogue/edition-decisions.ts";
import type { Project } from "../../project/project.ts";
import { contentCell } from "./label-content.ts";
import type { ContentLocator, ForeignUnit } from "./locate-content.ts";

/** A decision on two books, which any project finds by their content. */
export interface SharedEditionDecision extends Omit<EditionDecision, "one" | "other"> {
  one: ForeignUnit;
  other: ForeignUnit;
}

export function sharedEditionDecisions(project: Project): SharedEditionDecision[] {
  const named = (item: number): ForeignUnit => {
    const row = project.database.get("SELECT id, title FROM all_items WHERE key = ?", item);
    const { id, title } = row as { id: string; title: string | null };
    return { id, title: title ?? undefined, content: contentCell(project, item) };
  };
  return editionDecisionHistory(project).map((made) => ({ ...made, one: named(made.one), other: named(made.other) }));
}

/** A decision on a book that is not here waits for it, as a label does. */
export function mergeEditionDecisions(
  project: Project,
  decisions: readonly SharedEditionDecision[],
  locator: ContentLocator,
): void {
  for (const made of decisions) {
    const one = locator.locateItem(made.one);
    const other = locator.locateItem(made.other);
    if (one !== other) insertEditionDecision(project, { ...made, one, other });
  }
}
