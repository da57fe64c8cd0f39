import { crc32 } from "node:zlib";
import { isAmong } from "../../among.ts";
import { isSameAnnotator } from "../../labels/annotators.ts";
import type { Genre } from "../../labels/genres.ts";
import type { Provenance } from "../../labels/label.ts";
import { type Ledger, ledgerOf, opinionOf } from "../../labels/ledger.ts";
import { shelfOf } from "../../labels/shelf.ts";
import type { Unit } from "../../labels/units.ts";
import type { Standing } from "../../labels/verdicts.ts";
import type { Project } from "../../project/project.ts";
import type { RankingHead } from "./live-ranking.ts";
import { searchHits } from "./search-hits.ts";

export const QUEUES = ["model", "search", "sample", "second", "conflicts", "unsure", "doubts"] as const;
export type QueueName = (typeof QUEUES)[number];

export interface QueueRequest {
  queue: QueueName;
  annotator: string;
  /** For `search`. */
  patterns?: readonly string[];
  /** For `model`. */
  ranking?: RankingHead;
  /** For `doubts`: the labelled units that the model doubts, most doubted first. */
  doubted?: readonly Unit[];
}

export interface Queued {
  unit: Unit;
  /** What a verdict on it should record. Absent where the unit has come up before. */
  provenance?: Partial<Provenance>;
  score?: number;
}

function settledWhere({ settled }: Ledger, fits: (standing: Standing) => boolean): Queued[] {
  return [...settled].filter(([, standing]) => fits(standing)).map(([unit]) => ({ unit }));
}

/** Shuffled, because labels often arrive with all the wanted ones first, and the order would give that away. */
function secondOpinions(ledger: Ledger, annotator: string): Queued[] {
  const lacksOne = (standing: Standing): boolean =>
    standing.opinions.length > 0 &&
    standing.opinions.every((label) => isSameAnnotator(label, standing.opinions[0])) &&
    !opinionOf(standing, annotator) &&
    !standing.labels.some(({ joint }) => joint);
  return settledWhere(ledger, lacksOne)
    .map((queued) => ({ queued, lot: crc32(`${queued.unit} second opinion`) }))
    .sort((one, other) => one.lot - other.lot)
    .map(({ queued }) => queued);
}

/** The open units of the items that a search finds, in their sources' order. */
function searchQueue(
  project: Project,
  genre: Genre,
  patterns: readonly string[],
  isOpen: (unit: Unit) => boolean,
): Queued[] {
  const [{ units, items }, isHit] = [shelfOf(project, genre), isAmong(searchHits(project, patterns))];
  const provenance = { origin: "search" } as const;
  const queue: Queued[] = [];
  for (let at = 0; at < units.length; at++) {
    if (isHit(items[at]) && isOpen(units[at])) queue.push({ unit: units[at], provenance });
  }
  return queue;
}

/**
 * What an annotator has yet to judge in a queue, in reading order. A unit that a random sample has drawn comes up
 * only there: anywhere else it would show its score, and a half-read sample would lean toward the likely ones.
 */
export function reviewQueue(project: Project, genre: Genre, request: QueueRequest): Queued[] {
  const ledger = ledgerOf(project, genre);
  const isTaken = isAmong([...ledger.settled.keys(), ...ledger.awaiting.keys()]);
  const isOpen = (unit: Unit): boolean => !isTaken(unit);
  switch (request.queue) {
    case "model":
      return (request.ranking?.candidates ?? [])
        .filter(({ unit }) => isOpen(unit))
        .map(({ unit, model, rank, score }) => ({
          unit,
          score,
          provenance: { origin: "model", model, rank, round: request.ranking?.round },
        }));
    case "search":
      return searchQueue(project, genre, request.patterns ?? genre.patterns, isOpen);
    case "sample":
      return [...ledger.awaiting].map(([unit, sample]) => ({ unit, provenance: { origin: "random", sample } }));
    case "second":
      return secondOpinions(ledger, request.annotator);
    case "conflicts":
      return settledWhere(ledger, ({ verdict }) => verdict === "conflict");
    case "unsure":
      return settledWhere(ledger, ({ verdict }) => verdict === "unsure");
    case "doubts":
      return (request.doubted ?? []).map((unit) => ({ unit }));
  }
}

/** Whether the annotator must be shown neither the model's view of a unit nor another's verdict on it. */
export function isBlind(ledger: Ledger, unit: Unit, queue?: QueueName): boolean {
  return queue === "second" || queue === "sample" || ledger.awaiting.has(unit);
}
