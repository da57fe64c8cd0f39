import { useQueries } from "@tanstack/react-query";
import { type ReactNode, type RefObject, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { Place } from "../../src/review/excerpts.ts";
import { answer, api } from "../api/client.ts";
import { type Mark, MarkedText } from "../parts/marked-text.tsx";
import { Problem, Waiting } from "../parts/states.tsx";
import { offsetBelow, pageElements, topOfCharacter } from "./page-elements.ts";
import { alongOf, partsOf } from "./parts.ts";

/** Each new one is scrolled to. `lead` is how many pixels of the text before it stay in view. */
export interface Destination extends Place {
  lead?: number;
  /** An offset further down its page, which is scrolled to instead if it would be low on the screen or below it. */
  inView?: number;
}

interface PageScrollerProps {
  ref: RefObject<HTMLElement | null>;
  item: number;
  starts: readonly number[];
  destination: Destination;
  /** Pages count from 1 here. */
  marksOf: (page: number, text: string) => Mark[];
  judgedPage?: number;
  /** Hears what has come to the top of the screen. */
  onScroll: (top: Place) => void;
}

const PARTS = { before: 1, after: 2 };
const FOLIO_PIXELS = 44;

/** A book's text. Only the pages near the screen are fetched and drawn, however long the book is. */
export function PageScroller({
  ref,
  item,
  starts,
  destination,
  marksOf,
  judgedPage,
  onScroll,
}: PageScrollerProps): ReactNode {
  const parts = useMemo(() => partsOf(starts), [starts]);
  const [scrolled, setScrolled] = useState<{ from: Destination; page: number }>();
  const topPage = (scrolled?.from === destination ? scrolled.page : destination.page) + 1;
  const centre = parts.findLastIndex(({ first }) => first <= topPage);
  const from = Math.max(0, centre - PARTS.before);
  const near = parts.slice(from, centre + PARTS.after + 1);
  const fetched = useQueries({
    queries: near.map((part) => ({
      queryKey: ["lasting", "book", item, starts.at(-1), part],
      queryFn: () => answer(api.book.pages.$get({ query: { item, ...part } })),
      gcTime: 10_000,
    })),
  });
  // Pages are shown only next to their neighbours, so that no stretch seems to be missing.
  const isJoined = (at: number): boolean =>
    fetched.slice(Math.min(at, centre - from), Math.max(at, centre - from) + 1).every(({ data }) => data);
  const pages = near.flatMap(({ first }, at) =>
    isJoined(at) ? (fetched[at].data as string[]).map((text, next) => ({ number: first + next, text })) : [],
  );
  const error = fetched.find((part) => part.error)?.error;

  const reached = useRef<Destination>(undefined);
  /** A page on the screen, and how far down it lay when it was last looked at. */
  const held = useRef<{ page: HTMLElement; top: number }>(undefined);
  useLayoutEffect(() => {
    const scroller = ref.current as HTMLElement;
    if (reached.current !== destination) {
      const page = pageElements(scroller).find(({ dataset }) => Number(dataset.page) === destination.page + 1);
      if (!page) return;
      const lead = destination.lead ?? (destination.start === 0 ? FOLIO_PIXELS : 4);
      scroller.scrollTop += topOfCharacter(page, destination.start) - scroller.getBoundingClientRect().top - lead;
      const below =
        topOfCharacter(page, destination.inView ?? destination.start) - scroller.getBoundingClientRect().top;
      if (destination.inView && below > scroller.clientHeight / 2)
        scroller.scrollTop += below - scroller.clientHeight / 4;
      held.current = { page, top: page.offsetTop };
      // Until the pages around it have come, it may not be possible to scroll far enough.
      if (fetched.every(({ isPending }) => !isPending)) reached.current = destination;
    } else if (held.current?.page.isConnected && held.current.page.offsetTop !== held.current.top) {
      // Pages have come or gone above the screen.
      scroller.scrollTop += held.current.page.offsetTop - held.current.top;
      held.current.top = held.current.page.offsetTop;
    }
  });

  const noteTop = (): void => {
    const scroller = ref.current as HTMLElement;
    const edge = scroller.getBoundingClientRect().top;
    const page = pageElements(scroller).find((one) => one.getBoundingClientRect().bottom > edge + 4);
    if (!page || reached.current !== destination) return;
    held.current = { page, top: page.offsetTop };
    const place = { page: Number(page.dataset.page) - 1, start: offsetBelow(page, edge) };
    setScrolled({ from: destination, page: place.page });
    onScroll({ ...place, along: alongOf(starts, place) });
  };

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it
    <section ref={ref} tabIndex={0} aria-label="The book’s text" onScroll={noteTop}>
      {pages.length === 0 && !error && <Waiting on="Opening the book" />}
      {pages.map(({ number, text }) => (
        <div key={number} className="leaf" data-judged={judgedPage && judgedPage === number}>
          {starts.length > 2 && <p className="folio">{number}</p>}
          <p className="prose" dir="auto" data-page={number}>
            <MarkedText text={text} marks={marksOf(number, text)} />
          </p>
        </div>
      ))}
      <Problem of={error} />
    </section>
  );
}
