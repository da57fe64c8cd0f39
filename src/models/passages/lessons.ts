import { groupBy, isAmong } from "../../basics/collections.ts";
import { countBelow } from "../../basics/order.ts";
import type { PassageSpan } from "../../content/passage-span.ts";
import type { Genre } from "../../labels/genres.ts";
import type { JudgedPassage } from "../../labels/passages.ts";
import { distinctPassages, judgedPassages } from "../../labels/passages.ts";
import type { Project } from "../../project/project.ts";
import type { Unit } from "../../units/unit-kinds.ts";
import type { Example } from "../method.ts";
import type { EncodedPages } from "./encoded-pages.ts";
import { encodeLoneText, isShortLine, startsSmall } from "./encoded-text.ts";
import type { PlacedPage } from "./views.ts";
import type { MarkedWindow, PageLesson } from "./windows.ts";

/** The lines of a page in which a passage lies. */
function windowOf(page: PlacedPage, { firstPage, start, lastPage, end }: PassageSpan): MarkedWindow {
  const first = firstPage < page.number ? 0 : Math.max(0, countBelow(page.starts, start + 1) - 1);
  const after = lastPage > page.number ? page.count : countBelow(page.starts, end);
  // Someone who marks page by page goes to the page's edge where the passage runs on.
  return {
    page,
    first,
    end: after,
    opens: firstPage === page.number && (first > 0 || (!startsSmall(page, 0) && isShortLine(page, 0))),
    closes: lastPage === page.number && (after < page.count || isShortLine(page, after - 1)),
  };
}

/**
 * What the `examples` teach. A wanted page without a passage is wanted as a whole. A page of the pool teaches too if a
 * passage on it was rejected.
 */
export function pageLessons(
  project: Project,
  genre: Genre,
  pages: EncodedPages,
  examples: readonly Example[],
  pool: readonly Unit[],
): PageLesson[] {
  const byItem = groupBy(judgedPassages(project, genre), ({ item }) => item);
  const passagesOn = (unit: Unit): JudgedPassage[] =>
    (byItem.get(pages.itemOf(unit)) ?? []).filter(
      ({ firstPage, lastPage }) => firstPage <= pages.numberOf(unit) && pages.numberOf(unit) <= lastPage,
    );
  const isRejected = ({ standing }: JudgedPassage): boolean => standing.verdict === "no";
  const hasRejected = isAmong([...byItem].flatMap(([item, passages]) => (passages.some(isRejected) ? item : [])));
  const partlyJudged = pool.filter((unit) => hasRejected(pages.itemOf(unit)) && passagesOn(unit).some(isRejected));
  const units = [...examples.map(({ unit }) => unit), ...partlyJudged];
  return pages
    .read(units, (page) => page)
    .flatMap((page, at): PageLesson[] => {
      if (!page?.count) return [];
      const book = pages.itemOf(units[at]);
      const whole = { page, first: 0, end: page.count, opens: false, closes: false };
      if (examples[at]?.wanted === false) return [{ page, book, wanted: [], unwanted: [whole] }];
      const windowsOf = (passages: JudgedPassage[]): MarkedWindow[] =>
        passages.map((passage) => windowOf(page, passage)).filter(({ first, end }) => end > first);
      const marked = windowsOf(distinctPassages(passagesOn(units[at])));
      const wanted = !examples[at] ? [] : marked.length > 0 ? marked : [whole];
      return [{ page, book, wanted, unwanted: windowsOf(passagesOn(units[at]).filter(isRejected)) }];
    });
}

/** What a text that is not in the collection teaches: its words and, if it `isExample`, how it looks. */
export function textLesson(text: string, isExample: boolean): PageLesson {
  const page = { ...encodeLoneText(text), number: 0, pages: 0 };
  const marked = { page, first: 0, end: page.count, opens: isExample, closes: isExample, isWordsOnly: !isExample };
  return { page, book: 0, wanted: [marked], unwanted: [] };
}
