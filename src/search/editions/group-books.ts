import { groupBy } from "../../basics/collections.ts";
import type { Task } from "../../basics/task.ts";
import { standingEditionDecisions } from "../../catalogue/edition-decisions.ts";
import { ItemGroups } from "../../catalogue/item-groups.ts";
import { workOf } from "../../catalogue/works.ts";
import type { Project } from "../../project/project.ts";
import { type Book, compareTexts, makeSketches, storedSketch } from "./evidence.ts";
import { isOneWork, LEAST_SHARE, type Link } from "./links.ts";
import { neighbourPairs } from "./neighbours.ts";

/** `work` is what its catalogue record shares with those of its volumes and reprints, or else its own key. */
export type Described = Book & { id: string; work: string | number };

export interface GroupedBooks {
  groups: ItemGroups;
  /** For each item that was looked at, a key that it shares with those of its group that are the same work. */
  works: Map<number, number>;
  /** Just enough to hold each group together, the strongest first. */
  links: Link[];
}

/** Those of `items` that have a text. */
export function booksAmong(project: Project, items: readonly number[]): Described[] {
  type Row = Omit<Described, "work"> & { title: string | null; author: string | null; hasText: number };
  return project.database
    .lookUp<Row>(items, "items ON items.key = wanted.value", {
      ...{ item: "items.key", id: "items.id", title: "title", author: "author" },
      ...{ hasText: "has_text", digest: "digest", words: "words", wordsOnly: "words_only" },
    })
    .filter(({ hasText }) => hasText)
    .map((row) => {
      const { item, id, digest, words, wordsOnly } = row;
      return { item, id, digest, words, wordsOnly, work: workOf(row) ?? item };
    });
}

/**
 * Users' decisions go first, and then the evidence from the strongest down, so that a split cuts a group where it is
 * weakest. The books that were decided on are always looked at, so that a decision also holds for their editions.
 */
export async function groupBooks(
  project: Project,
  asked: readonly number[],
  task: Task,
  furtherPairs: readonly [Book, Book][] = [],
): Promise<GroupedBooks> {
  const decisions = standingEditionDecisions(project);
  const decided = project.database.gather<number>(
    "key",
    "(SELECT key FROM items WHERE key IN (SELECT value FROM json_each(?)))",
    JSON.stringify(decisions.flatMap(({ one, other }) => [one, other])),
  );
  const items = [...new Set([...asked, ...decided])];
  const books = booksAmong(project, items).sort((a, b) => a.words - b.words || (a.id < b.id ? -1 : 1));
  const groups = new ItemGroups(decisions);
  const links = groups.joinedBy.map(({ one, other, annotator }): Link => ({ kind: "joined", one, other, annotator }));
  const joinAlike = (kind: "identical" | "catalogue", keyOf: (book: Described) => unknown): void => {
    for (const alike of groupBy(books, keyOf).values()) {
      if (alike.length > 1)
        for (const [one, other] of groups.joinAll(alike.map(({ item }) => item))) links.push({ kind, one, other });
    }
  };
  const joinBy = (found: readonly Link[]): void => {
    for (const link of found) if (groups.join(link.one, link.other)) links.push(link);
  };
  const byText = await linksByText(project, books, furtherPairs, task);
  joinAlike("identical", ({ digest }) => digest);
  joinBy(byText.filter(isOneWork));
  joinAlike("catalogue", ({ work }) => work);
  const works = new Map(items.map((item) => [item, groups.rootOf(item)]));
  joinBy(byText.filter((link) => !isOneWork(link)));
  return { groups, works, links };
}

/** The strongest first. */
async function linksByText(
  project: Project,
  books: readonly Described[],
  furtherPairs: readonly [Book, Book][],
  task: Task,
): Promise<Link[]> {
  const distinct = [...groupBy(books, ({ digest }) => digest).values()].map(([first]) => first);
  await makeSketches(project, distinct, task);
  const alike = neighbourPairs(distinct.map((book) => storedSketch(project, book)));
  const pairs = [...alike.map(([one, other]): [Book, Book] => [distinct[one], distinct[other]]), ...furtherPairs];
  const strength = (link: Link): number => (link.kind === "wording" ? link.shares[0] + link.shares[1] : 1);
  return (await compareTexts(project, pairs, task))
    .flatMap((shares, at): Link | [] => {
      const ends = { one: pairs[at][0].item, other: pairs[at][1].item };
      if (shares === "counts agree") return { ...ends, kind: shares };
      return shares && Math.max(...shares) >= LEAST_SHARE ? { ...ends, kind: "wording", shares } : [];
    })
    .sort((one, other) => strength(other) - strength(one));
}
