import { columnSql, fieldNames } from "../catalogue/columns.ts";
import { workOf } from "../catalogue/editions/works.ts";
import type { Genre } from "../labels/genres.ts";
import { lookUpUnits, type Unit } from "../labels/units.ts";
import type { Grouped } from "../learners/splits.ts";
import type { Project } from "../project/project.ts";
import type { Task } from "../task.ts";

// An item with more pages is a bound volume or a reel, not an issue.
const MOST_PAGES_IN_ISSUE = 64;
const FULL_DATE = /\d{4}-\d\d-\d\d/;

type Cutting = Record<"title" | "date" | "issue" | "page", string | null> & { item: number; pages: number };

/** Snippets and lone pages come as items of their own; only the catalogue says which issue or page they are from. */
function sourceOf({ item, pages, title, date, issue, page }: Cutting, unit: Unit): string {
  if (pages > MOST_PAGES_IN_ISSUE) return `page ${unit}`;
  const source = (title && date?.match(FULL_DATE)?.[0]) || issue || page;
  return source ? `${title}: ${source}` : `item ${item}`;
}

/** Gives each example the group that no split may part: a work's editions, or an issue's pages and snippets. */
export async function withGroups<T extends { unit: Unit; wanted: boolean }>(
  project: Project,
  genre: Genre,
  examples: readonly T[],
  task: Task = {},
): Promise<(T & Grouped)[]> {
  if (genre.judgedBy === "image") return withCatalogueGroups(project, genre, examples);
  const { editionGroups } = await import("../catalogue/editions/editions.ts");
  const groups = await editionGroups(
    project,
    examples.map(({ unit }) => unit),
    task,
  );
  return examples.map((example, at) => ({ ...example, group: groups[at] }));
}

/** Like `withGroups`, but reads no text, and so parts the editions that neither their titles nor their bytes give away. */
export function withCatalogueGroups<T extends { unit: Unit; wanted: boolean }>(
  project: Project,
  genre: Genre,
  examples: readonly T[],
): (T & Grouped)[] {
  const units = examples.map(({ unit }) => unit);
  const groups = (genre.judgedBy === "text" ? workGroups : issueGroups)(project, genre, units);
  return examples.map((example, at) => ({ ...example, group: groups[at] }));
}

function workGroups(project: Project, genre: Genre, units: Unit[]): string[] {
  type Book = Parameters<typeof workOf>[0] & { digest: string };
  const books = lookUpUnits<Book>(project, genre, units, { title: "title", author: "author", digest: "digest" });
  const works = new Map(books.map((book) => [book.digest, workOf(book)]));
  return books.map(({ digest }) => works.get(digest) ?? digest);
}

function issueGroups(project: Project, genre: Genre, units: Unit[]): string[] {
  const fields = fieldNames(project).map((name) => name.toLowerCase());
  const field = (name: string): string => (fields.includes(name) ? columnSql(project, name) : "NULL");
  const own = { item: "items.key", pages: "items.pages", title: "items.title", date: "items.date" };
  const cuttings = lookUpUnits<Cutting>(project, genre, units, { ...own, issue: field("issue"), page: field("page") });
  return cuttings.map((cutting, at) => sourceOf(cutting, units[at]));
}
