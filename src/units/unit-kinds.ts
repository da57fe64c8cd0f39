import { groupBy } from "../basics/collections.ts";
import type { Task } from "../basics/task.ts";
import { columnSql, fieldNames } from "../catalogue/columns.ts";
import { standingEditionDecisions } from "../catalogue/edition-decisions.ts";
import { ItemGroups } from "../catalogue/item-groups.ts";
import { workOf } from "../catalogue/works.ts";
import { ensureTextPages, HAS_PASSAGES, requireTextPages } from "../import/text-pages/ensure-text-pages.ts";
import type { Project } from "../project/project.ts";

/** What a genre is ranked, sampled and counted by: the key of an item or of a page. */
export type Unit = number;

export type UnitKindName = "item" | "page" | "textPage";

/** A genre, as far as its units depend on it. */
export interface Counted {
  countedBy: UnitKindName;
}

/** All in which counting items differs from counting pages. */
export interface UnitKind {
  /** SQL for the units that can be ranked, as the column `unit`, up to a WHERE clause that more may be added to. */
  rankable: string;
  /** SQL for every unit, with its item as `items`. */
  all: { unit: string; from: string };
  /** SQL that finds the unit `wanted.value`, and its item, among the tables with this prefix. */
  join(prefix: "" | "all_"): string;
  /** SQL for a unit's page number. */
  pageNumber: string;
  /** The page of the unit that a label on an item means. `find` is asked only if one is needed. */
  choosePage<Page>(find: () => Page): Page | null;
  /** The column of a label file that narrows a label down within an item. */
  placeColumn: "pageRange" | "page";
  /** For each unit, a name that it shares with all from which no split may part it, by the catalogue and users' decisions. */
  groups(project: Project, units: readonly Unit[]): string[];
  groupNoun: string;
  /** What one is called in a report. */
  noun: string;
  /** The view that lists these pages, if they are pages. */
  pages?: "pages" | "text_pages";
  /** The shape of the parts into which a label may narrow a unit down. */
  part: "box" | "passage";
  /** Makes the units, if the import has not. `require` throws until it has run. */
  prepare?(project: Project, task: Task): Promise<void>;
  require?(project: Project): void;
}

const ITEMS: UnitKind = {
  rankable: "items.key AS unit FROM items WHERE has_text = 1",
  all: { unit: "items.key", from: "items" },
  join: (prefix) => `${prefix}items AS items ON items.key = wanted.value`,
  pageNumber: "NULL",
  choosePage: () => null,
  placeColumn: "pageRange",
  groupNoun: "works",
  noun: "item",
  part: "passage",
  groups(project, units) {
    const columns = { item: "items.key", title: "title", author: "author", digest: "digest" };
    type Book = { item: number } & Record<"title" | "author" | "digest", string>;
    const books = project.database.lookUp<Book>(units, this.join(""), columns);
    const works = new Map(books.map((book) => [book.digest, workOf(book)]));
    const names = books.map(({ digest }) => works.get(digest) ?? digest);
    const decisions = standingEditionDecisions(project);
    if (decisions.length === 0) return names;
    const groups = new ItemGroups(decisions);
    for (const alike of groupBy(books, (_, at) => names[at]).values()) groups.joinAll(alike.map(({ item }) => item));
    return books.map(({ item }) => `work ${groups.rootOf(item)}`);
  },
};

// An item with more pages is a bound volume or a reel, not an issue.
const MOST_PAGES_IN_ISSUE = 64;

const PAGES: UnitKind = {
  rankable: "pages.key AS unit FROM items CROSS JOIN pages ON pages.item = items.key WHERE 1",
  all: { unit: "pages.key", from: "items CROSS JOIN pages ON item = items.key" },
  join: (prefix) =>
    `${prefix}pages AS pages ON pages.key = wanted.value CROSS JOIN ${prefix}items AS items ON items.key = pages.item`,
  pageNumber: "pages.number",
  choosePage: (find) => find(),
  placeColumn: "page",
  groupNoun: "issues",
  noun: "page",
  pages: "pages",
  part: "box",
  // Snippets and lone pages come as items of their own; only the catalogue says which issue or page they are from.
  groups(project, units) {
    const fields = fieldNames(project).map((name) => name.toLowerCase());
    const field = (name: string): string => (fields.includes(name) ? columnSql(project, name) : "NULL");
    const columns = {
      item: "items.key",
      pages: "items.pages",
      title: "title",
      date: "date",
      issue: field("issue"),
      page: field("page"),
    };
    const rows = project.database.lookUp<Record<keyof typeof columns, string | null>>(units, this.join(""), columns);
    return rows.map(({ item, pages, title, date, issue, page }, at) => {
      if (Number(pages) > MOST_PAGES_IN_ISSUE) return `page ${units[at]}`;
      const source = (title && date?.match(/\d{4}-\d\d-\d\d/)?.[0]) || issue || page;
      return source ? `${title}: ${source}` : `item ${item}`;
    });
  },
};

const TEXT_PAGES: UnitKind = {
  ...PAGES,
  rankable: `pages.key AS unit FROM items CROSS JOIN text_pages AS pages ON pages.item = items.key WHERE ${HAS_PASSAGES}`,
  all: { unit: "pages.key", from: "items CROSS JOIN text_pages AS pages ON item = items.key" },
  join: (prefix) =>
    `${prefix ? "all_pages" : "text_pages"} AS pages ON pages.key = wanted.value CROSS JOIN ${prefix}items AS items ON items.key = pages.item`,
  groups: ITEMS.groups,
  groupNoun: "works",
  pages: "text_pages",
  part: "passage",
  prepare: ensureTextPages,
  require: requireTextPages,
};

export const UNIT_KINDS: Record<UnitKindName, UnitKind> = { item: ITEMS, page: PAGES, textPage: TEXT_PAGES };

export function unitKindOf({ countedBy }: Counted): UnitKind {
  return UNIT_KINDS[countedBy];
}
