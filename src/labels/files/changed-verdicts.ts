import type { Project } from "../../project/project.ts";
import { regionIdOf } from "../../units/regions.ts";
import { describeUnits } from "../../units/units.ts";
import type { Genre } from "../genres.ts";
import { labelHistory, unitOf } from "../label.ts";
import type { Standing } from "../verdicts.ts";
import { settleRegions, settleUnits, withoutWithdrawn } from "../verdicts.ts";

export interface ChangedVerdict {
  id: string;
  /** In an image genre, the page; a changed box has its region's id. */
  page?: number;
  from: Standing["verdict"];
  /** Absent if it no longer has a verdict. */
  to?: Standing["verdict"];
}

/** The standings of some items' units and boxes. */
export type Snapshot = Map<string, Standing>;

export function snapshotOf(project: Project, genre: Genre, items: Iterable<number>): Snapshot {
  const snapshot: Snapshot = new Map();
  for (const item of items) {
    const history = labelHistory(project, genre, item);
    for (const [unit, standing] of settleUnits(history)) snapshot.set(`unit ${unit}`, standing);
    for (const [region, standing] of settleRegions(withoutWithdrawn(history)))
      snapshot.set(`region ${region}`, standing);
  }
  return snapshot;
}

export interface Change extends ChangedVerdict {
  before: Standing;
  after?: Standing;
}

export function changesBetween(project: Project, genre: Genre, before: Snapshot, after: Snapshot): Change[] {
  return [...before].flatMap(([name, standing]) => {
    const now = after.get(name);
    if (now?.verdict === standing.verdict) return [];
    const { region } = standing.first;
    const [{ id, page }] = describeUnits(project, genre, [unitOf(standing.first)]);
    const regionId = name.startsWith("region") && regionIdOf(project, region);
    return { id: regionId || id, page, from: standing.verdict, to: now?.verdict, before: standing, after: now };
  });
}
