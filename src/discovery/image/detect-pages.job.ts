import { examinePage, textsOf } from "../../catalogue/page-content.ts";
import type { PagePlace } from "../../catalogue/page-places.ts";
import type { ImageModel, ScoredBox } from "../../image/detector.ts";
import { DETECTORS, detectorName } from "../../image/detectors.ts";
import { detectOn } from "../../image/examined-page.ts";
import { fileProblem } from "../../sources/open-file.ts";

export interface Detecting {
  model: ImageModel;
  snippets: boolean;
  threshold: number;
}

export interface PageFindings {
  score: number;
  regions: (ScoredBox & { text: string })[];
}

export type DetectedPage = { place: PagePlace } & ({ findings: PageFindings } | { problem: string });

async function findingsOn(place: PagePlace, { model, ...settings }: Detecting): Promise<PageFindings> {
  const detector = DETECTORS[detectorName(model)];
  const page = await examinePage(place, detector, settings.snippets);
  const { score, regions } = detectOn(page, detector, model, settings.threshold);
  const texts = await textsOf(
    place,
    regions.map(({ box }) => box),
    page,
  );
  return { score, regions: regions.map((region, at) => ({ ...region, text: texts[at] })) };
}

/** Goes from pages' files to their regions, and keeps nothing else. */
export default async function detectPages({
  places,
  ...settings
}: Detecting & { places: PagePlace[] }): Promise<DetectedPage[]> {
  const detected: DetectedPage[] = [];
  for (const place of places) {
    try {
      detected.push({ place, findings: await findingsOn(place, settings) });
    } catch (error) {
      detected.push({ place, problem: fileProblem(error) });
    }
  }
  return detected;
}
