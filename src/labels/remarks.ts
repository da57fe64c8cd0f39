import { storedPassage } from "../content/stored-passages.ts";
import type { Box } from "../formats/format.ts";
import type { Project } from "../project/project.ts";
import { lookUpUnits, type Unit } from "../units/units.ts";
import { annotatorNamed, isSameAnnotator } from "./annotators.ts";
import type { Genre } from "./genres.ts";
import { isWanted, type Label, labelHistory, timeAfter, unitOf, unitsOf } from "./label.ts";
import { addLabel } from "./record.ts";
import { boxName } from "./same-region.ts";
import { parseTags, tidy } from "./spelling.ts";
import { nameOfUnit } from "./targets.ts";
import { regionStandings, standings, withoutWithdrawn } from "./verdicts.ts";

/** What an annotator has written on a unit or a box. It is kept even while there is no verdict to carry it. */
export type Remark = Pick<Label, "note" | "tags">;

export interface NewRemark extends Remark {
  unit: Unit;
  box?: Box;
  token: string;
}

const REMARK = "json_object('unit', unit, 'box', box, 'note', note, 'tags', json(tags), 'time', time)";
type StoredRemark = Remark & { unit: Unit; box: string; time: string };

/** The annotator's last label on the unit and on each of its boxes, by `boxName`. */
function lastLabels(project: Project, genre: Genre, unit: Unit, annotator: string): Map<string, Label> {
  const [{ item }] = lookUpUnits<{ item: number }>(project, genre, [unit], { item: "items.key" });
  const who = annotatorNamed(project, annotator);
  const boxOfLabel = ({ region }: Label): Box | undefined =>
    project.database.get("SELECT x, y, w, h FROM all_regions WHERE key = ? AND page IS NOT NULL", region);
  return new Map(
    withoutWithdrawn(labelHistory(project, genre, item))
      .filter((label) => unitsOf(label).includes(unit) && isSameAnnotator(label, who))
      .map((label) => [boxName(boxOfLabel(label)), label]),
  );
}

/** The annotator's remarks on a unit and its boxes, by `boxName`. */
export function ownRemarks(project: Project, genre: Genre, unit: Unit, annotator: string): Record<string, Remark> {
  const from = "remarks WHERE genre = ? AND unit = ? AND annotator = ?";
  const stored = project.database.gather<StoredRemark>(REMARK, from, genre.key, unit, annotator);
  const labelled = [...lastLabels(project, genre, unit, annotator)]
    .filter(([, { note, tags }]) => note || tags.length > 0)
    .map(([box, label]) => ({ ...label, box }));
  const oldestFirst = [...labelled, ...stored].sort((one, other) => Date.parse(one.time) - Date.parse(other.time));
  return Object.fromEntries(oldestFirst.map(({ box, note, tags }) => [box, { note, tags }]));
}

/** Everyone's remarks in a genre, with or without a verdict. */
export function listRemarks(project: Project, genre: Genre): (Remark & { unit: Unit })[] {
  return project.database.gather<StoredRemark>(REMARK, "remarks WHERE genre = ? ORDER BY time", genre.key);
}

/** Whether giving a label again would leave every verdict as it is. */
function stillStands(project: Project, genre: Genre, label: Label): boolean {
  const standing = label.region
    ? regionStandings(project, genre, label.item).get(label.region)
    : standings(project, genre, label.item).get(unitOf(label));
  if (!standing || (label.joint && standing.verdict === "conflict")) return false;
  // A yes to a page gives way to a later yes to one of its boxes, and is still true.
  return (
    standing.labels.some(({ key }) => key === label.key) || (isWanted(label.verdict) && isWanted(standing.verdict))
  );
}

/** Keeps a remark. If the annotator's verdict stands there already, it is given again to carry the remark. */
export function saveRemark(project: Project, genre: Genre, annotator: string, given: NewRemark): void {
  const { unit, box } = given;
  const name = nameOfUnit(project, genre, unit);
  const note = tidy(given.note);
  const tags = parseTags(given.tags);
  const last = lastLabels(project, genre, unit, annotator).get(boxName(box));
  project.database.run(
    "INSERT OR REPLACE INTO remarks (genre, unit, box, annotator, note, tags, time) VALUES (?, ?, ?, ?, ?, ?, ?)",
    ...[genre.key, unit, boxName(box), annotator, note, JSON.stringify(tags), timeAfter(last?.time)],
  );
  if (!last || (last.note === note && last.tags.join() === tags.join()) || !stillStands(project, genre, last)) return;
  // It shares the first part of the verdict's token, so that undoing the verdict takes both back.
  const action = project.database.value<string | null>("SELECT token FROM all_labels WHERE key = ?", last.key);
  const token = `${action?.split("/")[0] ?? "remark"}/${given.token}`;
  const { verdict, joint, origin, sample, model, rank, round } = last;
  addLabel(project, genre.name, {
    ...name,
    box,
    passage: last.region ? storedPassage(project, last.region) : undefined,
    annotator,
    note,
    tags,
    token,
    verdict,
    joint,
    origin,
    sample,
    model,
    rank,
    round,
  });
}
