import { groupBy } from "../basics/collections.ts";
import { memo } from "../cache/memo.ts";
import type { Box } from "../formats/format.ts";
import type { Genre } from "../labels/genres.ts";
import { type JudgedRegion, judgedRegions } from "../labels/judged-regions.ts";
import { isWanted } from "../labels/label.ts";
import { reviewState } from "../labels/review-state.ts";
import { isSameRegion } from "../labels/same-region.ts";
import { labelsRevision } from "../labels/state.ts";
import type { Standing } from "../labels/verdicts.ts";
import type { Project } from "../project/project.ts";
import type { Unit } from "../units/units.ts";

interface Kept {
  boxes: Map<Unit, JudgedRegion[]>;
  lastLabel: number;
}

/** A genre's labelled boxes by page. Every count and queue asks, so only pages with new labels are settled again. */
export function judgedBoxes(project: Project, genre: Genre): ReadonlyMap<Unit, JudgedRegion[]> {
  const { database } = project;
  const { kept, keep } = memo<Kept>(project, ["boxes", genre.key], labelsRevision(project, genre), "memory");
  const lastLabel = database.value<number>("SELECT max(key) FROM all_labels") ?? 0;
  if (!kept) {
    const hasBoxes = database.get("SELECT 1 FROM all_labels WHERE genre = ? AND region IS NOT NULL", genre.key);
    return keep({ boxes: hasBoxes ? judgedRegions(project, genre) : new Map(), lastLabel }).boxes;
  }
  const touched = database.all<{ item: number; page: number }>(
    "SELECT DISTINCT item, page FROM labels WHERE key > ? AND +genre = ? AND page IS NOT NULL",
    kept.lastLabel,
    genre.key,
  );
  for (const [item, pages] of groupBy(touched, ({ item }) => item)) {
    const now = judgedRegions(project, genre, item);
    for (const { page } of pages) kept.boxes.set(page, now.get(page) ?? []);
  }
  return keep({ boxes: kept.boxes, lastLabel }).boxes;
}

/** Notes which of the model's boxes a reader had before them and has not judged, so that they come up again. */
export function keepOffered(project: Project, genre: Genre, page: Unit, boxes: readonly Box[]): void {
  const sql = "INSERT OR IGNORE INTO offered_boxes (genre, page, x, y, w, h) VALUES (?, ?, ?, ?, ?, ?)";
  for (const { x, y, w, h } of boxes) project.database.run(sql, genre.key, page, x, y, w, h);
}

export function offeredBoxes(project: Project, genre: Genre, page: Unit): Box[] {
  return project.database.all("SELECT x, y, w, h FROM offered_boxes WHERE genre = ? AND page = ?", genre.key, page);
}

/** Wanted pages, which the model no longer ranks, with a box that still awaits a verdict. */
export function unfinishedPages(project: Project, genre: Genre): Unit[] {
  const { settled } = reviewState(project, genre);
  const judged = judgedBoxes(project, genre);
  const offered = project.database.gather<Box & { page: Unit }>(
    "json_object('page', page, 'x', x, 'y', y, 'w', w, 'h', h)",
    "offered_boxes WHERE genre = ?",
    genre.key,
  );
  const open = offered.filter(
    (box) => isWanted(settled.get(box.page)?.verdict) && !judged.get(box.page)?.some((one) => isSameRegion(one, box)),
  );
  return [...new Set(open.map(({ page }) => page))];
}

/** The units that are unsure or disputed, as a whole or, unless the whole is rejected, in one of their boxes. */
export function undecidedUnits(project: Project, genre: Genre, verdict: "unsure" | "conflict"): Map<Unit, Standing> {
  const { settled } = reviewState(project, genre);
  const undecided = new Map<Unit, Standing>();
  for (const [unit, standing] of settled) if (standing.verdict === verdict) undecided.set(unit, standing);
  for (const [page, boxes] of judgedBoxes(project, genre)) {
    const box = boxes.find(({ standing }) => standing.verdict === verdict);
    if (box && !undecided.has(page) && settled.get(page)?.verdict !== "no") undecided.set(page, box.standing);
  }
  return undecided;
}
