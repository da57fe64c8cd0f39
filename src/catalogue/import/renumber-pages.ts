import type { Box, PageImage } from "../../formats/format.ts";
import type { Project } from "../../project/project.ts";
import type { Task } from "../../task.ts";
import { regionId } from "../region-ids.ts";
import type { CountedDocument } from "./read-files.job.ts";

const scanOf = (image: PageImage | null | undefined): string | undefined =>
  image ? `${image.location} ${image.frame ?? 0}` : undefined;

/**
 * Labels must stay with their scan when a book gains or loses pages before it. A lost page may have labels too, so it
 * waits beyond the book's end for its scan to come back. A new scan in an old one's place replaces it.
 */
export function renumberPages(project: Project, item: number, document: CountedDocument, task: Task): void {
  const { database } = project;
  const pages = database.gather<{ key: number; number: number; image: PageImage | null }>(
    "json_object('key', key, 'number', number, 'image', json(image))",
    "pages WHERE item = ? ORDER BY number",
    item,
  );
  const scanAt = new Map(document.shapedPages.map(({ number, image }) => [number, scanOf(image)]));
  const stays = ({ number, image }: (typeof pages)[number]): boolean => scanAt.get(number) === scanOf(image);
  const taken = new Set(pages.filter(stays).map(({ number }) => number));
  const open = new Map([...scanAt].flatMap(([number, scan]) => (scan && !taken.has(number) ? [[scan, number]] : [])));
  const moves = new Map<number, number>();
  for (const page of pages.filter((old) => !stays(old))) {
    const scan = scanOf(page.image) ?? "";
    if (open.has(scan)) moves.set(page.key, open.get(scan) as number);
    open.delete(scan);
  }
  const { id, length } = database.get("SELECT id, pages AS length FROM items WHERE key = ?", item) as {
    id: string;
    length: number;
  };
  const lost = pages.filter((page) => page.number > length && !stays(page) && page.image && scanAt.get(page.number));
  const claimed = new Set([...moves.values(), ...lost.map(({ number }) => number)]);
  if (claimed.size === 0) return;
  let last = Math.max(document.pages, pages[pages.length - 1].number);
  for (const { key, number } of pages) if (!moves.has(key) && claimed.has(number)) moves.set(key, ++last);

  // By way of negative numbers, since no two pages or regions may share a name even for a moment.
  for (const sign of [-1, 1]) {
    for (const [page, number] of moves) {
      database.run("UPDATE pages SET number = ? WHERE key = ?", sign * number, page);
      for (const region of database.all<Box & { key: number }>("SELECT * FROM regions WHERE page = ?", page)) {
        database.run("UPDATE regions SET id = ? WHERE key = ?", regionId(id, sign * number, region), region.key);
      }
    }
  }
  task.onNotice?.(`The pages of ${id} have new numbers. Their labels went with them.`);
}
