import { describeItems, type Item, itemFields, itemKey } from "../../catalogue/items.ts";
import type { Genre } from "../../labels/genres.ts";
import { type Label, labelHistory, unitOf } from "../../labels/label.ts";
import { ledgerOf, opinionOf } from "../../labels/ledger.ts";
import { resolveTarget } from "../../labels/targets.ts";
import type { Unit } from "../../labels/units.ts";
import type { Standing } from "../../labels/verdicts.ts";
import type { Project } from "../../project/project.ts";
import { type LookUp, lookUps } from "./look-ups.ts";
import { isBlind, type QueueName } from "./queues.ts";

export interface DossierRequest {
  id: string;
  /** In an image genre. */
  page?: number;
  annotator: string;
  queue?: QueueName;
}

/** All that the project itself knows of a unit, as far as an annotator may see it. */
export interface Dossier extends Item {
  unit: Unit;
  item: number;
  page?: number;
  fields: Record<string, string>;
  lookUps: LookUp[];
  blind: boolean;
  verdict?: Standing["verdict"];
  /** The labels that the verdict rests on. */
  standing: Label[];
  /** Every label that it was ever given, oldest first. */
  history: Label[];
}

export function dossier(project: Project, genre: Genre, request: DossierRequest): Dossier {
  const item = itemKey(project, request.id);
  const unit = unitOf(resolveTarget(project, genre, { id: request.id, page: request.page }));
  const [record] = describeItems(project, [item]) as Item[];
  const ledger = ledgerOf(project, genre);
  const blind = isBlind(ledger, unit, request.queue);
  const standing = ledger.settled.get(unit);
  const isShown = (label: Label): boolean =>
    unitOf(label) === unit && (!blind || (label.annotator === request.annotator && !label.joint));
  return {
    ...record,
    unit,
    item,
    page: genre.judgedBy === "image" ? (request.page ?? 1) : undefined,
    fields: itemFields(project, item),
    lookUps: genre.judgedBy === "text" ? lookUps(record) : [],
    blind,
    verdict: blind ? opinionOf(standing, request.annotator) : standing?.verdict,
    standing: standing?.labels.filter(isShown) ?? [],
    history: labelHistory(project, genre, item).filter(isShown),
  };
}
