import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { whole } from "../../src/publishing/figures.ts";
import type { BookOutline } from "../../src/review/book.ts";
import type { Place } from "../../src/review/excerpts.ts";
import type { BookHit } from "../../src/review/find-in-book.job.ts";
import { answer, api } from "../api/client.ts";
import { useKeys } from "../frame/keys.ts";
import { layered, type Mark, marksOn } from "../parts/marked-text.tsx";
import { Picture } from "../parts/picture.tsx";
import { Problem, Waiting } from "../parts/states.tsx";
import type { BookPreview } from "../review/subject.ts";
import { type Arrival, useBookSearch } from "./book-search.ts";
import { type Destination, PageScroller } from "./page-scroller.tsx";
import { alongOf, settledPlace } from "./parts.ts";
import { Strip } from "./strip.tsx";

export interface ReaderPosition {
  at: Place;
  isSearching: boolean;
  arrival?: Arrival;
  /** An offset on that page which must be on the screen too. */
  inView?: number;
}

interface ReaderProps {
  item: number;
  preview: BookPreview;
  reading: ReaderPosition;
  /** Without it, the reader is all that is shown of the book. */
  onClose?: (at: Place) => void;
  /** Shades the passages of a page, counted from 1. */
  underlay: (page: number, text: string) => Mark[];
  /** The page that a verdict would be about, where that is not the book. */
  judgedPage?: number;
}

/** Three lines before a hit stay in view. */
const HIT_LEAD_PIXELS = 88;

export function Reader(props: ReaderProps): ReactNode {
  const { item, reading, onClose, underlay, judgedPage } = props;
  const { data: book, error } = useQuery({
    queryKey: ["lasting", "book", item],
    queryFn: () => answer(api.book.$get({ query: { item } })),
    gcTime: 10_000,
  });
  const search = useBookSearch(item, reading.arrival);
  const { hits, hit } = search;
  const scroller = useRef<HTMLElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const [destination, setDestination] = useState<Destination>({ ...reading.at, inView: reading.inView });
  const [top, setTop] = useState(reading.at);
  const settled = useMemo(() => book && settledPlace(book.starts, destination), [book, destination]);
  const goTo = (place: Destination): void => {
    setDestination({ ...place });
    setTop(book ? settledPlace(book.starts, place) : place);
  };
  const placeOf = ({ page, start }: BookHit): Place => ({
    page: page - 1,
    start,
    along: book ? alongOf(book.starts, { page: page - 1, start }) : 0,
  });
  useEffect(() => {
    if (reading.isSearching) field.current?.focus();
  }, [reading]);
  useEffect(() => {
    if (book && !reading.isSearching && document.activeElement !== field.current) scroller.current?.focus();
  }, [reading, book]);
  const opened = useRef(reading);
  useEffect(() => {
    if (reading !== opened.current) goTo(reading.at);
    opened.current = reading;
  }, [reading]);
  // Clearing the search leaves the text where it is.
  useEffect(() => {
    if (hit) goTo({ ...placeOf(hit), lead: HIT_LEAD_PIXELS });
  }, [hit, book]);

  const turn = (by: number): void =>
    hit ? search.turn(by) : scroller.current?.scrollBy(0, by * 0.8 * scroller.current.clientHeight);
  const close = onClose && ((): void => onClose(top));
  useKeys({
    Escape: close,
    r: close,
    Enter: hit && (() => turn(1)),
    "/": () => field.current?.select(),
    j: () => turn(1),
    k: () => turn(-1),
    Home: () => goTo({ page: 0, start: 0, along: 0 }),
    End: () => goTo({ page: -1, start: 0, along: 1 }),
  });
  const telling = new Set(
    props.preview.excerpts.flatMap(({ text, words }) =>
      words.map(({ start, end }) => text.slice(start, end).toLowerCase()),
    ),
  );
  const marksOf = (page: number, text: string): Mark[] =>
    layered(underlay(page, text), hits?.length ? hitMarks(hits, page, hit) : marksOn(text, telling, "faint"));
  // With a hit on the screen, it is that hit's page that is named and pictured.
  const page = Math.max(0, hit && destination.lead && top.page === hit.page - 2 ? hit.page - 1 : top.page) + 1;
  return (
    <>
      <Strip
        preview={props.preview}
        at={top.along || (settled?.page === top.page ? settled.along : 0)}
        hits={hits?.map((one) => placeOf(one).along)}
        onGo={goTo}
      />
      <div className="tools">
        <input
          ref={field}
          type="search"
          aria-label="Search the book"
          placeholder="Search the book"
          value={search.typed}
          onChange={({ target }) => search.setTyped(target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" && event.key !== "Escape") return;
            event.preventDefault();
            if (event.key === "Escape") scroller.current?.focus();
            else if (hit) turn(event.shiftKey ? -1 : 1);
          }}
        />
        <span role="status" className="muted">
          {hits && hit
            ? `${whole(hits.indexOf(hit) + 1)} of ${whole(hits.length)}${search.hasMore ? " or more" : ""}`
            : hits && "Not in this book"}
        </span>
        {hit && (
          <button type="button" className="quiet" data-repeats onClick={() => turn(-1)}>
            Previous <kbd>K</kbd>
          </button>
        )}
        {hit && (
          <button type="button" className="quiet" data-repeats onClick={() => turn(1)}>
            Next <kbd>J</kbd>
          </button>
        )}
        {book && <PageNumber book={book} page={page} />}
        {close && (
          <button type="button" className="quiet" onClick={close}>
            Passages <kbd>Esc</kbd>
          </button>
        )}
      </div>
      <Problem of={error ?? search.error} />
      <div className="reader">
        {!book && !error && <Waiting on="Opening the book" />}
        {book && settled && (
          <PageScroller
            ref={scroller}
            starts={book.starts}
            destination={settled}
            onScroll={setTop}
            {...{ item, marksOf, judgedPage }}
          />
        )}
        {book && Object.keys(book.pictured).length > 0 && (
          <figure>
            {page in book.pictured && <Picture of={{ page: book.pictured[page], side: 1600 }} alt={`Page ${page}`} />}
          </figure>
        )}
      </div>
    </>
  );
}

function PageNumber({ book: { starts, isDivided }, page }: { book: BookOutline; page: number }): ReactNode {
  return (
    <span
      className="muted place"
      title={isDivided ? "This text has no page breaks, so Gleaner has divided it into pages of its own." : undefined}
    >
      {starts.length > 2 && `Page ${whole(page)} of ${whole(starts.length - 1)}`}
    </span>
  );
}

function hitMarks(hits: readonly BookHit[], page: number, current?: BookHit): Mark[] {
  return hits.flatMap((hit) => {
    const span = hit.page === page ? hit : hit.runsOnTo?.page === page && { start: 0, end: hit.runsOnTo.end };
    return span ? { start: span.start, end: span.end, kind: hit === current ? "hit current" : "hit" } : [];
  });
}
