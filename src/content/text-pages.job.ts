import type { PageFingerprint } from "./page-fingerprint.ts";
import { countTextPages, pagedText } from "./paged-text.ts";
import type { Digested, TextPlace } from "./text-batches.ts";
import { digestTexts } from "./text-batches.ts";
import { textFingerprints } from "./text-page-fingerprints.ts";

export interface TextPagesWanted {
  batch: TextPlace[];
  /** The pages whose fingerprints are wanted. */
  numbers?: readonly number[];
}

export default function readTextPages({
  batch,
  numbers = [],
}: TextPagesWanted): Promise<Digested<{ pages: number; fingerprints: Map<number, PageFingerprint> }>> {
  return digestTexts(batch, (document) => {
    const text = pagedText(document);
    return { pages: countTextPages(text), fingerprints: textFingerprints(text, numbers) };
  });
}
