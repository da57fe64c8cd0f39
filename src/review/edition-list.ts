import { standingEditionDecisions } from "../catalogue/edition-decisions.ts";
import { describeItems, type Item } from "../catalogue/items.ts";
import type { Project } from "../project/project.ts";
import { storedShares } from "../search/editions/evidence.ts";
import { booksAmong } from "../search/editions/group-books.ts";
import { LEAST_SHARE, type Link, linkInWords } from "../search/editions/links.ts";

export interface RelatedBook extends Pick<Item, "id" | "title" | "year"> {
  item: number;
  /** Said of this one, with the book under review as "this book". */
  why: string;
  /** What a user has decided on the two. */
  decision?: "joined" | "split";
}

/** The books in an item's group, as `otherEditions` has just given them, and then those that were split from it. */
export function relatedBooks(project: Project, item: number, editions: readonly number[]): RelatedBook[] {
  const decisions = new Map(
    standingEditionDecisions(project).flatMap((made) =>
      made.one === item || made.other === item ? [[made.one + made.other - item, made]] : [],
    ),
  );
  return [...new Set([...editions, ...decisions.keys()])].flatMap((other) =>
    describeItems(project, [other]).map(({ id, title, year }): RelatedBook => {
      const { decision, annotator } = decisions.get(other) ?? {};
      const link = directLink(project, other, item);
      const found = link ? linkInWords(link, other, "this book") : "it belongs with another of these";
      const decided =
        decision === "split" ? `${annotator} split it from this book` : `${annotator} joined it with this book`;
      return {
        item: other,
        id,
        title,
        year,
        why: decision ? decided : found,
        decision: decision as RelatedBook["decision"],
      };
    }),
  );
}

function directLink(project: Project, one: number, other: number): Link | undefined {
  const [first, second] = booksAmong(project, [one, other]);
  if (!second) return undefined;
  if (first.digest === second.digest) return { kind: "identical", one, other };
  const shares = storedShares(project, [first, second]);
  if (shares && Math.max(...shares) >= LEAST_SHARE) return { kind: "wording", one, other, shares };
  if (first.work === second.work) return { kind: "catalogue", one, other };
  return first.wordsOnly || second.wordsOnly ? { kind: "counts agree", one, other } : undefined;
}
