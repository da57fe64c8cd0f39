import type { Project } from "../project/project.ts";
import { type DiscoveryRow, discoveryTable } from "./discovery-table.ts";
import { type DecadeFinds, findsPerDecade } from "./finds.ts";
import { type Recall, recallSoFar } from "./recall.ts";

export interface StudyProgress {
  recall: Omit<Recall, "awaiting"> & { awaiting: number };
  decades: DecadeFinds[];
  discovery: DiscoveryRow[];
}

/** The figures that need no training, and so can be shown at any time. */
export function studyProgress(project: Project, genreName: string): StudyProgress {
  const { awaiting, ...recall } = recallSoFar(project, genreName);
  return {
    recall: { ...recall, awaiting: awaiting.length },
    decades: findsPerDecade(project, genreName),
    discovery: discoveryTable(project, genreName),
  };
}
