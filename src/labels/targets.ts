import { GleanerError } from "../basics/errors.ts";
import { findItem, itemKey } from "../catalogue/items.ts";
import type { Box } from "../formats/format.ts";
import type { Project } from "../project/project.ts";
import { parseRegionId } from "../units/region-ids.ts";
import { regionAt } from "../units/regions.ts";
import { unitKindOf } from "../units/unit-kinds.ts";
import { describeUnits, presentUnits, type Unit } from "../units/units.ts";
import type { Genre } from "./genres.ts";
import type { Target } from "./label.ts";

/** What a label is about, as users name it. */
export interface TargetName {
  /** An item's id, or a region's. */
  id: string;
  /** In an image genre, the page, from 1. An item of one page needs none. */
  page?: number;
  box?: Box;
}

/** Finds what is named, storing the region if a box is new. `lookUp` throws if the item is unknown. */
export function resolveTarget(
  project: Project,
  genre: Genre,
  name: TargetName,
  lookUp: (project: Project, id: string) => number = itemKey,
): Target {
  const region = findItem(project, name.id) === undefined ? parseRegionId(name.id) : undefined;
  const { id, page, box } = region ? { id: region.itemId, page: region.pageNumber, box: region.box } : name;
  const item = lookUp(project, id);
  const pageKey = unitKindOf(genre).choosePage(() => pageOf(project, item, id, page));
  return { item, page: pageKey, region: box ? regionAt(project, pageForBox(genre, pageKey), box).key : null };
}

/** What a unit is called now. An import may change that, but never its key. */
export function nameOfUnit(project: Project, genre: Genre, unit: Unit): TargetName {
  if (presentUnits(project, genre, [unit]).length === 0) {
    throw new GleanerError(`This ${genre.noun} is not in the project any more. Restore it first.`);
  }
  const [{ id, page }] = describeUnits(project, genre, [unit]);
  return { id, page };
}

/** A box lies on a page, so only a genre that counts pages can have one. */
export function pageForBox(genre: Genre, page: number | null): number {
  if (page !== null) return page;
  throw new GleanerError(`${genre.name} is judged by ${genre.judgedBy}, so it takes no boxes. Label the whole item.`);
}

export function pageOf(project: Project, item: number, id: string, number: number | undefined): number {
  // A snippet or lone page may well be listed with the number that it had in its newspaper.
  const isLone = project.database.value("SELECT pages FROM items WHERE key = ?", item) === 1;
  const sql = "pages WHERE item = ?1 AND number = coalesce(?2, number) LIMIT 2";
  const pages = project.database.gather<number>("key", sql, item, isLone ? null : (number ?? null));
  if (pages.length === 1) return pages[0];
  if (pages.length > 1) throw new GleanerError(`${id} has several pages. Say which, with --page or a page column.`);
  throw new GleanerError(
    `${id} has no image${number === undefined ? "" : ` of a page ${number}`}. Check its pages with: gleaner items`,
  );
}
