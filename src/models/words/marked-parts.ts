import { GleanerError } from "../../basics/errors.ts";
import { counted } from "../../basics/wording.ts";
import { memo } from "../../cache/memo.ts";
import { itemPagedText } from "../../content/item-text.ts";
import { countTextPages, type PagedText, textOfPage } from "../../content/paged-text.ts";
import type { Profile } from "../../text/profile.ts";
import { COUNTS_VERSION, countWords } from "../../text/word-counts.ts";
import type { Unit } from "../../units/unit-kinds.ts";
import type { TextSpan } from "../method.ts";
import type { ProfiledBooks } from "./profiled-books.ts";

type Book = { id: string; digest: string; wordsOnly: number };

/** One ranking may train several times, and says each thing once. */
const told = new WeakMap<ProfiledBooks, Set<Unit>>();

/** The marked part of a book as a book of its own, without the title. If it cannot be had, the user is told. */
export async function markedProfile(books: ProfiledBooks, unit: Unit, spans: TextSpan[]): Promise<Profile | undefined> {
  const { project, task } = books;
  const sql = "SELECT id, digest, words_only AS wordsOnly FROM items WHERE key = ?";
  const { id, digest, wordsOnly } = project.database.get<Book>(sql, unit) as Book;
  const { kept, keep } = memo<string>(project, ["marked", unit, spans], [digest, COUNTS_VERSION]);
  try {
    const counts = kept ?? keep(countMarked(await itemPagedText(project, unit), spans));
    return books.profileOf({ counts: Buffer.from(counts, "base64"), title: new Map(), wordsOnly: wordsOnly > 0 });
  } catch (error) {
    if (!(error instanceof GleanerError)) throw error;
    const units = told.get(books) ?? new Set();
    if (!units.has(unit)) task.onNotice?.(`The model learns from all of ${id}, not its marked part. ${error.message}`);
    told.set(books, units.add(unit));
    return undefined;
  }
}

function countMarked(text: PagedText, spans: readonly TextSpan[]): string {
  const pages = countTextPages(text);
  // Two annotators may have marked the same words.
  const onPage = new Map<number, [start: number, end: number][]>();
  for (const { firstPage, lastPage, start = 0, end = Infinity } of spans) {
    for (let page = Math.max(1, firstPage); page <= Math.min(lastPage, pages); page++) {
      const part: [number, number] = [page === firstPage ? start : 0, page === lastPage ? end : Infinity];
      onPage.set(page, [...(onPage.get(page) ?? []), part]);
    }
  }
  const pieces: string[] = [];
  for (const [page, parts] of [...onPage].sort(([one], [other]) => one - other)) {
    const whole = textOfPage(text, page);
    let done = 0;
    for (const [start, end] of parts.sort(([one], [other]) => one - other)) {
      pieces.push(whole.slice(Math.max(start, done), end));
      done = Math.max(done, end);
    }
  }
  const { words, counts } = countWords(Buffer.from(pieces.join("\n")));
  if (words === 0) throw new GleanerError(`It has ${counted(pages, "page")}, and no word where it is marked.`);
  return Buffer.from(counts).toString("base64");
}
