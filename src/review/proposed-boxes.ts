import type { Box } from "../formats/format.ts";
import type { Size } from "../formats/scan/size.ts";
import type { Genre } from "../labels/genres.ts";
import { reviewState } from "../labels/review-state.ts";
import { isSameRegion } from "../labels/same-region.ts";
import { pageRegions } from "../models/pages/page-regions.ts";
import type { Project } from "../project/project.ts";
import { presentUnits, type Unit } from "../units/units.ts";
import { offeredBoxes } from "./box-state.ts";
import { isBlind, type QueueName } from "./queues.ts";

export interface ProposedPage extends Size {
  unit: Unit;
  proposals: Box[];
}

/** The model's boxes on each page, with those that an earlier model offered there. A blind reader is shown none. */
export async function proposedBoxes(
  project: Project,
  genre: Genre,
  units: readonly Unit[],
  queue?: QueueName,
): Promise<ProposedPage[]> {
  const found = await pageRegions(project, genre.name, presentUnits(project, genre, units));
  const review = reviewState(project, genre);
  return found.map(({ page: unit, width, height, proposals }) => {
    const all = [...offeredBoxes(project, genre, unit), ...proposals.map(({ box }) => box)];
    const distinct = all.filter((box, at) => !all.slice(0, at).some((earlier) => isSameRegion(earlier, box)));
    return { unit, width, height, proposals: isBlind(review, unit, queue) ? [] : distinct };
  });
}
