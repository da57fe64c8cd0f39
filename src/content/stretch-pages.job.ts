import { countBelow } from "../basics/order.ts";
import type { PageSpan } from "../catalogue/page-ranges.ts";
import { fileProblem } from "../sources/open-file.ts";
import type { Stretch } from "../text/stretch-finder.ts";
import { scanWords, wordKernel } from "../text/word-scanner.ts";
import { type DocumentPlace, readDocument } from "./documents.ts";
import { type PagedText, pagedText } from "./paged-text.ts";

/** The first and the last page of a stretch. */
export default async function stretchPages({
  place,
  stretch,
}: {
  place: DocumentPlace;
  stretch: Stretch;
}): Promise<PageSpan | { problem: string }> {
  try {
    return pagesOfStretch(pagedText(await readDocument(place, { textOnly: true })), stretch);
  } catch (error) {
    return { problem: fileProblem(error) };
  }
}

function pagesOfStretch({ utf8, starts }: PagedText, { from, to }: Stretch): PageSpan {
  let total = 0;
  scanWords(utf8, false, (words) => {
    total += words;
  });
  const ends = [Math.floor(from * total), Math.ceil(to * total) - 1];
  const pages: PageSpan = [1, 1];
  let done = 0;
  scanWords(utf8, true, (words) => {
    ends.forEach((word, at) => {
      if (word >= done && word < done + words)
        pages[at] = countBelow(starts, wordKernel().firstOrigin(word - done) + 1);
    });
    done += words;
  });
  return pages;
}
