import { GleanerError } from "../basics/errors.ts";
import type { PassagePlace } from "../content/passage-places.ts";
import type { PassageSpan } from "../content/passage-span.ts";
import type { Genre } from "../labels/genres.ts";
import { isWanted } from "../labels/label.ts";
import { judgedPassages, selectPassage } from "../labels/passages.ts";
import { opinionOf, reviewState } from "../labels/review-state.ts";
import { nameOfUnit } from "../labels/targets.ts";
import type { Standing } from "../labels/verdicts.ts";
import type { Project } from "../project/project.ts";
import type { Unit } from "../units/unit-kinds.ts";
import { lookUpUnits } from "../units/units.ts";
import type { GivenVerdict } from "./given-verdicts.ts";
import { isReceived } from "./given-verdicts.ts";
import type { Reader } from "./queues.ts";
import { isBlind } from "./queues.ts";

export interface MarkedPassage extends PassagePlace {
  verdict: Standing["verdict"];
  /** Its first words. */
  opening: string;
  annotators: string[];
  /** The reader has said that it is wanted, and can take that back. */
  isOwn: boolean;
}

export interface MarkedPassages {
  /** Names the version of the text, so that a selection is never applied to another. */
  version: string;
  passages: MarkedPassage[];
}

/** The passages of a unit's book, as far as a reader may see them. A blind reader sees only their own. */
export function markedPassages(
  project: Project,
  genre: Genre,
  unit: Unit,
  { annotator, queue }: Reader,
): MarkedPassages {
  const [found] = lookUpUnits<{ item: number; version: string }>(project, genre, [unit], {
    item: "items.key",
    version: "digest",
  });
  if (!found) return { version: "", passages: [] };
  const blind = isBlind(reviewState(project, genre), unit, queue);
  const passages = judgedPassages(project, genre, found.item).flatMap((passage): MarkedPassage[] => {
    const { firstPage, firstLine, start, lastPage, lastLine, end, anchor, standing } = passage;
    const own = opinionOf(standing, annotator);
    if (blind && !own) return [];
    const annotators = blind ? [annotator] : [...new Set(standing.labels.map((label) => label.annotator))];
    const verdict = blind && own ? own : standing.verdict;
    return [
      {
        firstPage,
        firstLine,
        start,
        lastPage,
        lastLine,
        end,
        verdict,
        annotators,
        opening: anchor.opening,
        isOwn: isWanted(own),
      },
    ];
  });
  return { version: found.version, passages };
}

export interface SelectedSpan extends PassageSpan {
  version: string;
}

/** Reads the passage of each verdict that has a `span`, so that the verdicts can then be stored in one transaction. */
export async function withSelectedPassages(
  project: Project,
  genre: Genre,
  verdicts: readonly (GivenVerdict & { span?: SelectedSpan })[],
): Promise<GivenVerdict[]> {
  const read: GivenVerdict[] = [];
  for (const { span, ...verdict } of verdicts) {
    if (!span || isReceived(project, verdict.token)) {
      read.push(verdict);
      continue;
    }
    const id = verdict.unit === undefined ? (verdict.id ?? "") : nameOfUnit(project, genre, verdict.unit).id;
    const passage = await selectPassage(project, id, span);
    if (passage.digest !== span.version) {
      throw new GleanerError(
        `The text of ${id} has changed since you selected this passage. Open it and select it again.`,
      );
    }
    read.push({ ...verdict, passage });
  }
  return read;
}
