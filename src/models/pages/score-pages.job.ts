import type { Size } from "../../formats/scan/size.ts";
import type { Detection, ImageModel } from "../../image/detector.ts";
import { DETECTORS, detectorName } from "../../image/detectors.ts";
import { detectOn, unpackPage } from "../../image/examined-page.ts";

export interface PagesToScore {
  model: ImageModel;
  threshold: number;
  pages: { page: number; packed: Uint8Array }[];
}

export interface ScoredPage extends Detection, Size {
  page: number;
}

export default function scorePages({ model, threshold, pages }: PagesToScore): ScoredPage[] {
  const detector = DETECTORS[detectorName(model)];
  return pages.map(({ page, packed }) => {
    const examined = unpackPage(packed);
    return { page, width: examined.width, height: examined.height, ...detectOn(examined, detector, model, threshold) };
  });
}
