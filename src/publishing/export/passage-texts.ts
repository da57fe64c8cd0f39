import { groupBy } from "../../basics/collections.ts";
import { GleanerError } from "../../basics/errors.ts";
import { sourceState } from "../../content/changed-sources.ts";
import { itemPagedText, itemText } from "../../content/item-text.ts";
import type { PagedText } from "../../content/paged-text.ts";
import { textOfPage } from "../../content/paged-text.ts";
import type { QuotedPassage } from "../../content/passage-places.ts";
import { quotePassage, spanOfLines } from "../../content/passage-places.ts";
import type { PassageSpan } from "../../content/passage-span.ts";
import type { Corpus } from "./corpus.ts";
import { noteProblem } from "./corpus.ts";
import type { Find } from "./find.ts";

/** A passage as the W3C's text selectors name it. Positions count the characters of the item's whole text. */
export interface TextSelection {
  exact: string;
  prefix: string;
  suffix: string;
  start: number;
  end: number;
}

const CONTEXT = 32;

function spansOf(text: PagedText, { passage, marked, page, pageKey }: Find): PassageSpan[] {
  if (passage?.start !== undefined) return [passage as PassageSpan];
  if (passage) return [spanOfLines(text, { ...passage, page: passage.firstPage })];
  const isBlank = !pageKey || !page || !/\S/.test(textOfPage(text, page));
  return marked ?? (isBlank ? [] : [{ firstPage: page, start: 0, lastPage: page, end: Number.POSITIVE_INFINITY }]);
}

/** Gives its words to each find that is a passage, a page of text, or a book with marked passages. Each book is read once. */
export async function addPassageTexts(corpus: Corpus, { withSelections = false } = {}): Promise<void> {
  const { project, task } = corpus;
  const byItem = groupBy(
    corpus.finds.filter(({ pageKey, marked }) => pageKey ?? marked),
    ({ itemKey }) => itemKey,
  );
  for (const [done, [item, finds]] of [...byItem].entries()) {
    task.signal?.throwIfAborted();
    task.onProgress?.({ step: "Reading passages", done, total: byItem.size });
    try {
      const { id } = finds[0].item;
      const text = await itemPagedText(project, item);
      if ((await sourceState(project, item)) !== "same") {
        throw new GleanerError(
          `The file of ${id} has changed, so its passages are left without text. Import it again.`,
        );
      }
      const select = withSelections ? selector(text, await itemText(project, id)) : undefined;
      for (const find of finds) {
        const quoted = spansOf(text, find).map((span) => quotePassage(text, span));
        find.text = quoted.map((passage) => passage.text).join("\n\n");
        if (find.passage) find.passage = { ...find.passage, lastLine: quoted[0].lastLine };
        find.selections = select && quoted.map(select);
      }
    } catch (error) {
      if (!(error instanceof GleanerError)) throw error;
      noteProblem(corpus, error.message);
    }
  }
}

/** `whole` is the text as `gleaner text` prints it, which may lack a line end for each page. */
function selector({ utf8, starts }: PagedText, whole: string): (passage: QuotedPassage) => TextSelection {
  const characters = (text: string): number => text.length - (text.match(/[\udc00-\udfff]/g)?.length ?? 0);
  const offsetOf = (page: number, offset: number): number => {
    const pageStart = utf8.toString("utf8", 0, starts[page - 1]).length;
    const opening = utf8.toString("utf8", starts[page - 1], starts[page]).replace(/\n?\f$/, "");
    return whole.lastIndexOf(opening, pageStart) + offset;
  };
  return ({ firstPage, start, lastPage, end }) => {
    const from = offsetOf(firstPage, start);
    const to = offsetOf(lastPage, end);
    const exact = whole.slice(from, to);
    const position = characters(whole.slice(0, from));
    return {
      exact,
      prefix: whole.slice(Math.max(0, from - CONTEXT), from).replace(/^[\udc00-\udfff]/, ""),
      suffix: whole.slice(to, to + CONTEXT).replace(/[\ud800-\udbff]$/, ""),
      start: position,
      end: position + characters(exact),
    };
  };
}
