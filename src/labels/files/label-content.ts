// How a label file says which content a label is about, so that it finds that content under any name in any project.

import { crc32 } from "node:zlib";
import { GleanerError } from "../../basics/errors.ts";
import type { ContentIdentity } from "../../catalogue/content-identity.ts";
import { knownItems } from "../../catalogue/content-identity.ts";
import type { PageFingerprint } from "../../content/page-fingerprint.ts";
import { fingerprintOfPage } from "../../content/page-fingerprint.ts";
import type { Project } from "../../project/project.ts";
import { tidy } from "../spelling.ts";

export interface NamedContent extends ContentIdentity {
  /** The digests of its other versions, and of the records that it was made from. */
  otherDigests: string[];
}

const MOST_OTHER_DIGESTS = 12;

export function contentCell(project: Project, key: number): string {
  const [{ digest, checksum, sketch }] = knownItems(project, "all_items.key = ?", key);
  const others = project.database.gather<string>(
    "digest",
    `other_digests WHERE item = ? LIMIT ${MOST_OTHER_DIGESTS}`,
    key,
  );
  return ["c", digest, checksum, sketch, ...others].join("~");
}

export function parseContentCell(cell: string): NamedContent {
  const [mark, digest, checksum = "x", sketch, ...otherDigests] = cell.split("~");
  if (mark !== "c" || !/^\d*$/.test(checksum) || sketch === undefined) {
    throw new GleanerError("Its cell under content has been changed. Take it from the file as it was exported.");
  }
  return { digest: digest || null, checksum: checksum ? Number(checksum) : null, sketch: sketch || null, otherDigests };
}

export function pageContentCell(project: Project, page: number): string | null {
  const { size, scan, text } = fingerprintOfPage(project, page) ?? {};
  const { x, y, w, h } = scan?.area ?? {};
  return size || text ? ["p", size?.width, size?.height, x, y, w, h, scan?.whole, scan?.printed, text].join("~") : null;
}

export function parsePageContentCell(cell: string): PageFingerprint {
  if (!/^p(~\d{0,7}){6}(~[\w-]*){3}$/.test(cell)) {
    throw new GleanerError("Its cell under page_content has been changed. Take it from the file as it was exported.");
  }
  const parts = cell.split("~");
  const [width, height, x, y, w, h] = parts.slice(1, 7).map(Number);
  const [whole, printed, text] = parts.slice(7);
  return {
    size: width && height ? { width, height } : undefined,
    scan: whole ? { whole, printed, area: { x, y, w, h } } : undefined,
    text: text || undefined,
  };
}

/** What a row said when it was exported, by which a change made to it in a spreadsheet shows in any project. */
export function asExported(verdict: string, note: string, id: string): string {
  return `${verdict} ${crc32(tidy(note))} ${id}`;
}
