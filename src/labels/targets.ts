import { GleanerError } from "../basics/errors.ts";
import { counted } from "../basics/wording.ts";
import { findItem, itemKey } from "../catalogue/items.ts";
import type { PlacedPassage } from "../content/stored-passages.ts";
import { pageOfPassage, storePassage } from "../content/stored-passages.ts";
import type { Box } from "../formats/format.ts";
import type { Project } from "../project/project.ts";
import { parseRegionId } from "../units/region-ids.ts";
import { regionAt } from "../units/regions.ts";
import { unitKindOf } from "../units/unit-kinds.ts";
import { describeUnits, presentUnits, type Unit } from "../units/units.ts";
import type { Genre } from "./genres.ts";
import type { Target } from "./label.ts";
import { LATER_PAGES } from "./label.ts";

/** What a label is about, as users name it. */
export interface TargetName {
  /** An item's id, or a region's. */
  id: string;
  /** In a genre that counts pages, the page, from 1. An item of one page needs none. */
  page?: number;
  box?: Box;
  /** From `selectPassage`. */
  passage?: PlacedPassage;
}

/** Finds what is named, storing the region if a box or passage is new. `lookUp` throws if the item is unknown. */
export function resolveTarget(
  project: Project,
  genre: Genre,
  name: TargetName,
  lookUp: (project: Project, id: string) => number = itemKey,
): Target {
  const region = findItem(project, name.id) === undefined ? parseRegionId(name.id) : undefined;
  const { id, page, box } = region ? { id: region.itemId, page: region.pageNumber, box: region.box } : name;
  const item = lookUp(project, id);
  if (name.passage) return passageTarget(project, genre, item, name.passage);
  const pageKey = unitKindOf(genre).choosePage(() => pageOf(project, genre, item, id, page));
  return {
    item,
    page: pageKey,
    region: box ? regionAt(project, pageForBox(genre, pageKey), box).key : null,
    laterPages: null,
  };
}

export function takesNoLines({ name }: Genre): GleanerError {
  return new GleanerError(`${name} is judged by image, so it takes boxes, not lines.`);
}

export function passageTarget(project: Project, genre: Genre, item: number, passage: PlacedPassage): Target {
  const kind = unitKindOf(genre);
  if (kind.part !== "passage") throw takesNoLines(genre);
  const region = storePassage(project, item, passage);
  const page = kind.choosePage(() => pageOfPassage(project, region));
  const later = page && project.database.value<string>(`SELECT ${LATER_PAGES} FROM (SELECT ? AS region)`, region);
  return { item, page, region, laterPages: later ? JSON.parse(later) : null };
}

/** What a unit is called now. An import may change that, but never its key. */
export function nameOfUnit(project: Project, genre: Genre, unit: Unit): TargetName {
  if (presentUnits(project, genre, [unit]).length === 0) {
    throw new GleanerError(`This ${genre.noun} is not in the project any more. Restore it first.`);
  }
  const [{ id, page }] = describeUnits(project, genre, [unit]);
  return { id, page };
}

/** A box lies on a scan, so only a genre that counts those can have one. */
export function pageForBox(genre: Genre, page: number | null): number {
  if (page !== null && unitKindOf(genre).part === "box") return page;
  throw new GleanerError(
    `${genre.name} is judged by ${genre.judgedBy}, so it takes no boxes. Label the whole ${unitKindOf(genre).noun}.`,
  );
}

function pageOf(project: Project, genre: Genre, item: number, id: string, number: number | undefined): number {
  const { pages: view, part, require } = unitKindOf(genre);
  const keysOf = (wanted: number | null): number[] =>
    project.database.gather("key", `${view} WHERE item = ?1 AND number = coalesce(?2, number) LIMIT 2`, item, wanted);
  // A snippet or lone page may well be listed with the number that it had in its newspaper.
  const isLone = part === "box" && project.database.value("SELECT pages FROM items WHERE key = ?", item) === 1;
  const pages = keysOf(isLone ? null : (number ?? null));
  if (pages.length === 1) return pages[0];
  if (pages.length > 1) throw new GleanerError(`${id} has several pages. Say which, with --page or a page column.`);
  require?.(project);
  if (part === "box") {
    throw new GleanerError(
      `${id} has no image${number === undefined ? "" : ` of a page ${number}`}. Check its pages with: gleaner items`,
    );
  }
  const count = project.database.value<number>(`SELECT count(*) FROM ${view} WHERE item = ?`, item) as number;
  throw new GleanerError(
    count > 0 ? `${id} has ${counted(count, "page")}, so it has no page ${number}.` : `${id} has no running text.`,
  );
}
