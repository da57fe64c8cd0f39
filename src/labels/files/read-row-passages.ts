import { groupBy } from "../../basics/collections.ts";
import type { Task } from "../../basics/task.ts";
import { itemPagedText } from "../../content/item-text.ts";
import type { PassageLines } from "../../content/passage-places.ts";
import { passageFinder } from "../../content/passage-places.ts";
import type { PlacedPassage } from "../../content/stored-passages.ts";
import { ensureTextPagesOf } from "../../import/text-pages/ensure-text-pages.ts";
import type { Project } from "../../project/project.ts";
import { passageSelector } from "../passages.ts";
import type { GivenRow, LabelRow } from "./label-file.ts";

/** For each row that marks a passage, a function that gives it or throws its fault. */
export type RowPassages = Map<LabelRow, () => PlacedPassage>;

/** Reads the texts that a label file's passages lie in, so that the file can then be stored in one transaction. */
export async function readRowPassages(
  project: Project,
  rows: readonly { row: LabelRow; given: GivenRow; item: number | undefined }[],
  task: Task,
): Promise<RowPassages> {
  const passages: RowPassages = new Map();
  for (const [item, own] of groupBy(rows, (row) => row.item)) {
    task.signal?.throwIfAborted();
    if (item === undefined) continue;
    await ensureTextPagesOf(project, [item], task);
    const digest = project.database.value<string>("SELECT digest FROM items WHERE key = ?", item) ?? null;
    let select: ReturnType<typeof passageSelector> | undefined;
    let find: ReturnType<typeof passageFinder> | undefined;
    const placed = async ({ lines, exported }: GivenRow): Promise<PlacedPassage> => {
      const theirs = exported?.passage;
      if (!theirs) {
        select ??= passageSelector(project, item);
        return (await select)(lines as PassageLines);
      }
      if (theirs.digest === digest || !digest) return theirs;
      find ??= passageFinder(await itemPagedText(project, item));
      const place = find(theirs.anchor);
      return place ? { ...theirs, ...place, digest } : theirs;
    };
    for (const { row, given } of own) {
      const outcome = await placed(given).then(
        (passage) => () => passage,
        (error) => () => {
          throw error;
        },
      );
      passages.set(row, outcome);
    }
  }
  return passages;
}
