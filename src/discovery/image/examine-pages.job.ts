import { examinePage } from "../../catalogue/page-content.ts";
import type { PagePlace } from "../../catalogue/page-places.ts";
import { DETECTORS, type DetectorName } from "../../image/detectors.ts";
import { packPage } from "../../image/examined-page.ts";
import { fileProblem } from "../../sources/open-file.ts";

export type Examination = { place: PagePlace } & ({ packed: Uint8Array } | { problem: string });

/** Reduces pages to what a detector needs of them, so that no later model has to decode them again. */
export default async function examinePages(input: {
  detector: DetectorName;
  places: PagePlace[];
}): Promise<Examination[]> {
  const detector = DETECTORS[input.detector];
  const examinations: Examination[] = [];
  for (const place of input.places) {
    try {
      const page = await examinePage(place, detector, false);
      examinations.push({ place, packed: packPage(page) });
    } catch (error) {
      examinations.push({ place, problem: fileProblem(error) });
    }
  }
  return examinations;
}
