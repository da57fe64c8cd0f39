import { GleanerError } from "../basics/errors.ts";
import { storeRegion } from "../content/stored-pages.ts";
import type { Box, PageImage } from "../formats/format.ts";
import type { Project } from "../project/project.ts";

export interface Region extends Box {
  key: number;
  id: string;
  /** The page's key. */
  page: number;
}

/** The region that has this box on a page, give or take `slack` pixels. It is made if it is new. */
export function regionAt(project: Project, page: number, given: Box, slack = 0): Region {
  const { database } = project;
  const image = database.value<string | null>("SELECT image FROM all_pages WHERE key = ?", page);
  const { width = Number.POSITIVE_INFINITY, height = Number.POSITIVE_INFINITY }: PageImage = JSON.parse(image ?? "{}");
  const [x, y, w, h] = [given.x, given.y, given.w, given.h].map(Math.round);
  if (![x, y, w, h].every(Number.isSafeInteger) || Math.min(x, y, w - 1, h - 1) < 0 || x >= width || y >= height) {
    throw new GleanerError(`The box ${x},${y},${w},${h} is not on the page. Give x, y, w and h in the image's pixels.`);
  }
  const key = storeRegion(project, page, { x, y, w, h }, slack);
  return database.get("SELECT * FROM regions WHERE key = ?", key) as Region;
}

/** The id of a box or a passage. */
export function regionIdOf(project: Project, key: number | null): string | undefined {
  return project.database.value(
    "SELECT id FROM regions WHERE key = ?1 UNION ALL SELECT id FROM passages WHERE key = ?1",
    key,
  );
}
