import { useQuery } from "@tanstack/react-query";
import type { PassageSpan } from "../../src/content/passage-span.ts";
import { overlaps } from "../../src/content/passage-span.ts";
import { isWanted } from "../../src/labels/label.ts";
import type { MarkedPassage, MarkedPassages } from "../../src/review/marked-passages.ts";
import { answer, api } from "../api/client.ts";
import type { Judgement } from "../api/outbox.ts";
import type { Mark } from "../parts/marked-text.tsx";
import { usePending } from "../review/actions.ts";
import type { Query, Subject } from "../review/subject.ts";
import type { Selected } from "./selection.ts";
import { useSelected } from "./selection.ts";

export interface Passages {
  selected?: Selected;
  clearSelected(): void;
  /** The book's wanted and disputed passages, with this reader's that are still being saved. */
  marked: (PassageSpan & Partial<MarkedPassage>)[];
  /** What a verdict needs in order to be about a stretch. Absent until the text's version is known. */
  about?: (span: PassageSpan) => Pick<Judgement, "span">;
}

export function passagesQuery(query: Subject): Query<MarkedPassages> {
  return {
    queryKey: ["labels", "passages", query],
    queryFn: () => answer(api.passages.$get({ query })),
    meta: { units: [query.unit] },
  };
}

export function usePassages(subject: Subject): Passages {
  const { data } = useQuery(passagesQuery(subject));
  const [selected, clearSelected] = useSelected();
  let marked: Passages["marked"] =
    data?.passages.filter(({ verdict }) => verdict !== "no" && verdict !== "unsure") ?? [];
  for (const { unit, span, verdict } of usePending().flatMap(({ judgements }) => judgements)) {
    if (unit !== subject.unit || !span) continue;
    const isStored = marked.some((one) => one.isOwn && overlaps(one, span));
    if (!isWanted(verdict))
      marked = marked.filter(
        (one) => !(one.firstPage === span.firstPage && one.start === span.start && one.end === span.end),
      );
    else if (!isStored) marked = [...marked, span];
  }
  return {
    selected,
    clearSelected,
    marked,
    about:
      data &&
      (({ firstPage, start, lastPage, end }) => ({ span: { firstPage, start, lastPage, end, version: data.version } })),
  };
}

/** The marks of `spans` on one page. */
export function spanMarks(spans: readonly PassageSpan[], kind: string, page: number, { length }: string): Mark[] {
  return spans
    .filter(({ firstPage, lastPage }) => firstPage <= page && page <= lastPage)
    .map(({ firstPage, start, lastPage, end }) => ({
      start: firstPage < page ? 0 : start,
      end: lastPage > page ? length : Math.min(end, length),
      kind,
    }));
}
