import type { Task } from "../basics/task.ts";
import { pageRangeOf } from "../catalogue/page-ranges.ts";
import { placeOf } from "../content/item-text.ts";
import { job } from "../jobs/job.ts";
import type { Project } from "../project/project.ts";
import type { Stretch } from "../text/stretch-finder.ts";
import type { Unit } from "../units/units.ts";
import type { StratumRanking } from "./ranking.ts";

const stretchPagesJob = job<typeof import("../content/stretch-pages.job.ts")>("stretch-pages");

/** Only on a book that has a stretch strongly of the genre, and unlike its other text. */
export interface BestPart {
  /** How far through the text it lies, such as "42-47%". */
  best_part?: string;
  /** Its pages, such as "12-14". They are given only with `explain`, since the book must be read for them. */
  best_pages?: string;
}

export function stretchInWords({ from, to }: Stretch): string {
  return `${Math.round(100 * from)}-${Math.round(100 * to)}%`;
}

/** Nothing, if the book cannot be read now. */
export async function stretchPages(project: Project, item: Unit, stretch: Stretch): Promise<string | undefined> {
  const place = placeOf(project, item);
  const pages = place && (await project.runner.run(stretchPagesJob, { place, stretch }));
  return Array.isArray(pages) ? pageRangeOf([pages]) : undefined;
}

/** `rows` are those of the ranking's units. */
export async function addBestParts(
  project: Project,
  { model, units }: StratumRanking,
  rows: BestPart[],
  { explain }: { explain?: number },
  task: Task,
): Promise<void> {
  const stretches = model.bestStretches?.(units) ?? [];
  for (let at = 0; at < stretches.length; at++) {
    const stretch = stretches[at];
    if (!stretch) continue;
    rows[at].best_part = stretchInWords(stretch);
    if (explain) rows[at].best_pages = await stretchPages(project, units[at], stretch);
    task.signal?.throwIfAborted();
  }
}
