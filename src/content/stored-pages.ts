import type { Box, PageImage } from "../formats/format.ts";
import type { Project } from "../project/project.ts";
import type { PageFingerprint } from "./page-fingerprint.ts";
import { carryBox } from "./page-fingerprint.ts";

/** A page that has a scan, OCR line boxes, or both. */
export interface ShapedPage {
  number: number;
  image?: PageImage;
  hasLayout: boolean;
  /** It is a page of text, as genres of passages count them, and has neither. */
  isText?: boolean;
}

export interface StoredPage extends ShapedPage {
  /** A page of plain text has none, and is stored only for its fingerprint. */
  key: number | null;
  /** Its book no longer has it. */
  isLost: boolean;
  fingerprint?: PageFingerprint;
}

/** All that the project holds of an item's pages, or of its pages of text, even if the item is removed. */
export function storedPages(project: Project, item: number, { isText = false } = {}): StoredPage[] {
  type Row = { key: number | null; number: number; has_layout: number } & Record<
    "image" | "removed" | "fingerprint",
    string | null
  >;
  return project.database
    .all<Row>(
      `SELECT key, all_pages.number, has_layout, image, removed, fingerprint
       FROM all_pages LEFT JOIN page_fingerprints ON page = key WHERE all_pages.item = ?1 AND is_text = ?2
       UNION ALL SELECT NULL, number, 0, NULL, NULL, fingerprint FROM page_fingerprints WHERE item = ?1 AND +page IS NULL AND NOT ?2
       ORDER BY 2`,
      item,
      Number(isText),
    )
    .map(({ key, number, has_layout, image, removed, fingerprint }) => ({
      key,
      number,
      hasLayout: has_layout > 0,
      isText,
      image: image ? JSON.parse(image) : undefined,
      isLost: removed === "page",
      fingerprint: fingerprint ? JSON.parse(fingerprint) : undefined,
    }));
}

export function addPage(
  project: Project,
  item: number,
  { number, image, hasLayout, isText = false }: ShapedPage,
  removed: "item" | "page" | null = null,
): number {
  return project.database.run(
    "INSERT INTO all_pages (item, number, image, has_layout, is_text, removed) VALUES (?, ?, ?, ?, ?, ?)",
    ...[item, number, image ? JSON.stringify(image) : null, Number(hasLayout), Number(isText), removed],
  );
}

/** Moves a page's boxes to where they lie in another scan of it. */
export function carryRegions(project: Project, page: number, from: PageFingerprint, to: PageFingerprint): void {
  const { database } = project;
  for (const region of database.all<Box & { key: number }>("SELECT * FROM all_regions WHERE page = ?", page)) {
    const { x, y, w, h } = carryBox(region, from, to);
    database.run("UPDATE all_regions SET (x, y, w, h) = (?, ?, ?, ?) WHERE key = ?", x, y, w, h, region.key);
  }
}

/** A page that its book no longer has waits under such a number, so that it is never taken for another. */
export function numberPastEnd(project: Project, item: number, pages: number): number {
  return (
    1 + Math.max(pages, project.database.value<number>("SELECT max(number) FROM all_pages WHERE item = ?", item) ?? 0)
  );
}

/** The key of the region that has this box on a page, give or take `slack` pixels. It is made if it is new. */
export function storeRegion({ database }: Project, page: number, { x, y, w, h }: Box, slack = 0): number {
  const near =
    "SELECT key FROM all_regions WHERE page = ? AND max(abs(x - ?), abs(y - ?), abs(w - ?), abs(h - ?)) <= ?";
  return (
    database.value<number>(near, page, x, y, w, h, slack) ??
    database.run("INSERT INTO all_regions (page, x, y, w, h) VALUES (?, ?, ?, ?, ?)", page, x, y, w, h)
  );
}
