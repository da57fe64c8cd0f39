import { GleanerError } from "../basics/errors.ts";
import type { Box } from "../formats/format.ts";
import type { Size } from "../formats/scan/size.ts";
import { job } from "../jobs/job.ts";
import type { Project } from "../project/project.ts";
import { refuseIfReplaced } from "./changed-sources.ts";
import { unreadableSource } from "./item-text.ts";
import type { PageParts, PartsWanted } from "./page-parts.job.ts";
import { pagePlaces } from "./page-places.ts";

export const pagePartsJob = job<typeof import("./page-parts.job.ts")>("page-parts");

async function partsOf(project: Project, page: number, wanted: Omit<PartsWanted, "place">): Promise<PageParts> {
  const [place] = pagePlaces(project, [page]);
  if (!place) throw new GleanerError("There is no such page. List the items and their pages with: gleaner items");
  await refuseIfReplaced(project, place.item);
  const parts = await project.runner.run(pagePartsJob, { place, ...wanted });
  if (!("problem" in parts)) return parts;
  throw unreadableSource(place.image?.location ?? place.location, parts.problem);
}

/**
 * A JPEG of each box, or else of the whole page, at the source's resolution unless `longSide` is less.
 * A page with only OCR is drawn from it.
 */
export async function pageCrops(
  project: Project,
  page: number,
  boxes: readonly Box[] | undefined,
  options: { longSide?: number } = {},
): Promise<Buffer[]> {
  const { pictures } = await partsOf(project, page, { boxes, pictures: options });
  return pictures.map((jpeg) => Buffer.from(jpeg.buffer, jpeg.byteOffset, jpeg.length));
}

/** The size of the page in the units of its regions. */
export async function pageSize(project: Project, page: number): Promise<Size> {
  const { width, height } = await partsOf(project, page, {});
  return { width, height };
}
