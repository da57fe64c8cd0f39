import { GleanerError } from "../basics/errors.ts";
import { counted } from "../basics/wording.ts";
import { itemKey } from "../catalogue/items.ts";
import type { Page } from "../formats/format.ts";
import type { Project } from "../project/project.ts";
import { isWebLocation } from "../sources/location.ts";
import { fileProblem } from "../sources/open-file.ts";
import { refuseIfReplaced } from "./changed-sources.ts";
import { type DocumentPlace, pagesOf, readDocument } from "./documents.ts";
import { withWebAccess } from "./remote/access.ts";

export function placeOf(project: Project, item: number): DocumentPlace | undefined {
  const sql = "SELECT location, part FROM items JOIN files ON files.key = file WHERE items.key = ?";
  return withWebAccess(project, project.database.all<DocumentPlace>(sql, item))[0];
}

export function unreadableSource(location: string, problem: string): GleanerError {
  const advice = isWebLocation(location) ? "Try again later." : "If it has moved, run: gleaner relocate OLD NEW";
  return new GleanerError(`Cannot read ${location}: ${problem.replace(/\.$/, "")}. ${advice}`);
}

/** An item's pages, read from its source file. A catalogue record that has no file has none. */
export async function itemPages(project: Project, item: number): Promise<Page[]> {
  const place = placeOf(project, item);
  if (!place) return [];
  await refuseIfReplaced(project, item);
  return readDocument(place, { textOnly: true }).then(pagesOf, (error) => {
    throw unreadableSource(place.location, fileProblem(error));
  });
}

/** An item's text with a form feed between pages, or that of one page, counted from 1. */
export async function itemText(project: Project, id: string, options: { page?: number } = {}): Promise<string> {
  const pages = (await itemPages(project, itemKey(project, id))).map(({ text }) => text);
  if (!pages.some(Boolean)) throw new GleanerError(`${id} has no text. Import its text or OCR file first.`);
  if (options.page === undefined) return pages.join("\f");
  const text = pages[options.page - 1];
  if (text === undefined) throw new GleanerError(`${id} has ${counted(pages.length, "page")}. Ask for one of those.`);
  return text;
}
