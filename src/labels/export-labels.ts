import { describeItems } from "../catalogue/items.ts";
import type { Project } from "../project/project.ts";
import { genreNamed } from "./genres.ts";
import { type Label, labelHistory } from "./label.ts";
import type { Region } from "./regions.ts";

export const LABEL_COLUMNS = [
  ...["id", "label", "annotator", "time", "note", "origin", "sample", "region"],
  ...["page", "x", "y", "w", "h", "page_range", "look_alike", "joint", "model", "rank", "round", "title"],
] as const;

export type LabelFileRow = Record<(typeof LABEL_COLUMNS)[number], string | number | null>;

/** Every label ever given in a genre, oldest first, in the form that `importLabels` takes back whole. */
export function exportLabels(project: Project, genreName: string): LabelFileRow[] {
  return labelFileRows(project, labelHistory(project, genreNamed(project, genreName)));
}

function labelFileRows(project: Project, labels: readonly Label[]): LabelFileRow[] {
  const { database } = project;
  const items = describeItems(
    project,
    labels.map(({ item }) => item),
  );
  return labels.map((label, at) => {
    const region = label.region ? database.get<Region>("SELECT * FROM regions WHERE key = ?", label.region) : undefined;
    const { id: regionId = null, x = null, y = null, w = null, h = null } = region ?? {};
    return {
      id: items[at].id,
      label: label.verdict,
      annotator: label.annotator,
      time: label.time,
      note: label.note,
      origin: label.origin,
      sample: label.sample,
      region: regionId,
      page: label.page && (database.value<number>("SELECT number FROM pages WHERE key = ?", label.page) as number),
      ...{ x, y, w, h },
      page_range: label.pageRange,
      look_alike: label.lookAlike ? "yes" : null,
      joint: label.joint ? "yes" : null,
      model: label.model,
      rank: label.rank,
      round: label.round,
      title: items[at].title,
    };
  });
}
