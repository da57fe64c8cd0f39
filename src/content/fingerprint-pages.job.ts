import { thumbprintOf } from "../image/thumbprint.ts";
import { sketchOfText } from "../text/text-sketch.ts";
import { pagesOf } from "./assembly/page-file.ts";
import type { DocumentPlace } from "./documents.ts";
import { readDocument } from "./documents.ts";
import type { PageSource } from "./page-content.ts";
import type { PageFingerprint } from "./page-fingerprint.ts";

export type FingerprintWork = { textOf: DocumentPlace } | { pages: PageSource[] };

/** The sketch of each page of a text, or the size and thumbprint of some pages. What cannot be read gives nothing. */
export default async function fingerprintPages(work: FingerprintWork): Promise<PageFingerprint[]> {
  if ("textOf" in work) {
    const pages = await readDocument(work.textOf, { textOnly: true }).then(pagesOf, () => []);
    return pages.map(({ text }) => (/\S/.test(text) ? { text: sketchOfText(text) } : {}));
  }
  const fingerprints: PageFingerprint[] = [];
  for (const page of work.pages) fingerprints.push(await appearanceOf(page).catch(() => ({})));
  return fingerprints;
}

async function appearanceOf(page: PageSource): Promise<PageFingerprint> {
  const { rasterOf, scanOf } = await import("./page-content.ts");
  const scan = await scanOf(page);
  const { width, height } = scan ?? (await rasterOf(page));
  return { size: { width, height }, scan: scan && (await thumbprintOf(scan)) };
}
