import { highestFirst } from "../../basics/order.ts";
import type { Unit } from "../../units/unit-kinds.ts";
import { bestLines } from "./best-passage.ts";
import type { EncodedPages } from "./encoded-pages.ts";
import type { PassageWeights } from "./page-scorer.ts";
import type { Window } from "./views.ts";

const MOST_GUESSES = 30;
const PAGES_PER_GUESS = 1000;
const SEARCHED_PAGES = 50_000;
/** With so many marked passages, guesses add nothing. */
const ENOUGH_MARKED = 60;

/**
 * The likeliest passages among some pages of the `pool`, each from another book. A few examples hold few of a genre's
 * words, and these supply more. They are never stored or shown.
 */
export async function guessedPassages(
  pages: EncodedPages,
  weights: PassageWeights,
  pool: readonly Unit[],
  marked: number,
): Promise<{ book: number; window: Window }[]> {
  const count = Math.floor(Math.min(MOST_GUESSES, pool.length / PAGES_PER_GUESS) * (1 - marked / ENOUGH_MARKED));
  if (count < 1) return [];
  const some = pagesOfSomeBooks(pages, pool);
  const byBook = new Map<number, Unit>();
  for (const at of highestFirst(await pages.score(some, weights), 15 * count)) {
    const book = pages.itemOf(some[at]);
    if (byBook.size < count && !byBook.has(book)) byBook.set(book, some[at]);
  }
  const books = [...byBook.keys()];
  return pages
    .read([...byBook.values()], (page) => page)
    .flatMap((page, at) => {
      if (!page?.count) return [];
      const [first, end] = bestLines(weights, page);
      return { book: books[at], window: { page, first, end } };
    });
}

/** A text is scored as a whole, so a large pool is thinned out book by book. */
function pagesOfSomeBooks(pages: EncodedPages, pool: readonly Unit[]): Unit[] {
  const every = Math.ceil(pool.length / SEARCHED_PAGES);
  let books = 0;
  return pool.filter((unit, at) => {
    if (at > 0 && pages.itemOf(unit) !== pages.itemOf(pool[at - 1])) books++;
    return books % every === 0;
  });
}
