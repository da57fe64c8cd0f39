import type { Box } from "../formats/format.ts";
import type { Size } from "../formats/scan/size.ts";
import { scaleBox } from "../image/boxes.ts";
import type { Thumbprint } from "../image/thumbprint.ts";
import { gridSimilarity } from "../image/thumbprint.ts";
import type { Project } from "../project/project.ts";
import { isSparseSketch, textLikeness } from "../text/text-sketch.ts";

/** What recognises a page at another place or in another scan. Only pages that labels name have one. */
export interface PageFingerprint {
  /** In the units of its boxes. A page of plain text has none. */
  size?: Size;
  scan?: Thumbprint;
  /** The sketch of its text. */
  text?: string;
}

/** On real pages, other scans of one page mostly reach 0.7, and different pages stayed under 0.45. */
const SAME_SCAN = 0.6;

/** 0 for different pages, and up to 1 for versions of one. */
export function pageLikeness(one: PageFingerprint, other: PageFingerprint): number {
  const text = one.text && other.text ? textLikeness(one.text, other.text) : 0;
  if (!one.scan || !other.scan) return text;
  const scan = Math.max(
    gridSimilarity(one.scan.whole, other.scan.whole),
    gridSimilarity(one.scan.printed, other.scan.printed),
  );
  return scan >= SAME_SCAN ? scan : isSparseSketch(one.text ?? "") ? 0 : text;
}

/** A box on one version of a page, in the pixels of another. */
export function carryBox(box: Box, from: PageFingerprint, to: PageFingerprint): Box {
  if (!from.size || !to.size) return box;
  if (!from.scan || !to.scan) return scaleBox(box, from.size, to.size);
  const asWhole = gridSimilarity(from.scan.whole, to.scan.whole);
  const asPrinted = gridSimilarity(from.scan.printed, to.scan.printed);
  // The printed area is only estimated, so it is used only where it clearly shows other margins.
  if (asPrinted < Math.max(SAME_SCAN, asWhole + 0.1)) return scaleBox(box, from.size, to.size);
  const thousandths = { width: 1000, height: 1000 };
  const before = scaleBox(from.scan.area, thousandths, from.size);
  const after = scaleBox(to.scan.area, thousandths, to.size);
  const across = after.w / before.w;
  const down = after.h / before.h;
  const x = after.x + (box.x - before.x) * across;
  const y = after.y + (box.y - before.y) * down;
  return scaleBox({ x, y, w: box.w * across, h: box.h * down }, to.size, to.size);
}

export function fingerprintOfPage(project: Project, page: number): PageFingerprint | undefined {
  const json = project.database.value<string>("SELECT fingerprint FROM page_fingerprints WHERE page = ?", page);
  return json && JSON.parse(json);
}

export function storeFingerprint(
  project: Project,
  { item, number, page }: { item: number; number: number; page: number | null },
  fingerprint: PageFingerprint,
): void {
  project.database.run(
    "INSERT OR REPLACE INTO page_fingerprints (item, number, page, fingerprint) VALUES (?, ?, ?, ?)",
    ...[item, number, page, JSON.stringify(fingerprint)],
  );
}
