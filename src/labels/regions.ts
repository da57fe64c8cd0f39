import { regionId } from "../catalogue/region-ids.ts";
import { GleanerError } from "../errors.ts";
import type { Box, PageImage } from "../formats/format.ts";
import type { Project } from "../project/project.ts";

export interface Region extends Box {
  key: number;
  id: string;
  /** The page's key. */
  page: number;
}

/** The region that has this box on a page, made if it is new. */
export function regionAt(project: Project, page: number, given: Box): Region {
  const { database } = project;
  const place = database.get(
    "SELECT id, number, image FROM pages JOIN items ON items.key = item WHERE pages.key = ?",
    page,
  );
  const { id: itemId, number, image } = place as { id: string; number: number; image: string | null };
  const { width = Number.POSITIVE_INFINITY, height = Number.POSITIVE_INFINITY }: PageImage = JSON.parse(image ?? "{}");
  const [x, y, w, h] = [given.x, given.y, given.w, given.h].map(Math.round);
  if (![x, y, w, h].every(Number.isSafeInteger) || Math.min(x, y, w - 1, h - 1) < 0 || x >= width || y >= height) {
    throw new GleanerError(`The box ${x},${y},${w},${h} is not on the page. Give x, y, w and h in the image's pixels.`);
  }
  const id = regionId(itemId, number, { x, y, w, h });
  database.run("INSERT OR IGNORE INTO regions VALUES (NULL, ?, ?, ?, ?, ?, ?)", id, page, x, y, w, h);
  return database.get("SELECT * FROM regions WHERE id = ?", id) as Region;
}
