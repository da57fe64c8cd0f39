import type { Box } from "../formats/format.ts";
import type { Genre } from "../labels/genres.ts";
import { isWanted } from "../labels/label.ts";
import { opinionOf, reviewState } from "../labels/review-state.ts";
import type { Standing } from "../labels/verdicts.ts";
import { pageRegions } from "../models/pages/page-regions.ts";
import type { Project } from "../project/project.ts";
import { describeUnits, type Unit, type UnitDescription } from "../units/units.ts";
import { isBlind, type QueueName } from "./queues.ts";

export interface ShownRegion extends Box {
  id: string;
  score?: number;
  verdict?: Standing["verdict"];
  /** The reader has said yes to it. */
  isOwn?: boolean;
}

export interface ShownPage extends UnitDescription {
  unit: Unit;
  width: number;
  height: number;
  verdict?: Standing["verdict"];
  regions: ShownRegion[];
}

/** Pages with their proposed and labelled boxes. A blind reader is shown only the boxes that they drew themselves. */
export async function shownPages(
  project: Project,
  genre: Genre,
  units: readonly Unit[],
  reader: { annotator: string; queue?: QueueName },
): Promise<ShownPage[]> {
  const found = await pageRegions(project, genre.name, units);
  const review = reviewState(project, genre);
  const described = describeUnits(project, genre, units);
  return found.map(({ page: unit, width, height, regions }, at) => {
    const blind = isBlind(review, unit, reader.queue);
    const shown = regions.flatMap(({ standing, score, ...region }): ShownRegion[] => {
      const isOwn = isWanted(opinionOf(standing, reader.annotator));
      if (blind) return isOwn ? [{ ...region, verdict: "yes", isOwn }] : [];
      return [{ ...region, score, verdict: standing?.verdict, isOwn }];
    });
    const standing = review.settled.get(unit);
    const verdict = blind ? opinionOf(standing, reader.annotator) : standing?.verdict;
    return { ...described[at], unit, width, height, verdict, regions: shown };
  });
}
