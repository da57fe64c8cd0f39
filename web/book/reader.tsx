import { useQuery } from "@tanstack/react-query";
import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useDeferredValue, useEffect, useMemo, useRef, useState } from "react";
import { whole } from "../../src/publishing/figures.ts";
import type { Place } from "../../src/review/excerpts.ts";
import { findInText, MOST_HITS, type Span } from "../../src/search/find-in-text.ts";
import { answer, api } from "../api/client.ts";
import { useKeys } from "../frame/keys.ts";
import { MarkedText, marksOn } from "../parts/marked-text.tsx";
import { Picture } from "../parts/picture.tsx";
import { Problem, Waiting } from "../parts/states.tsx";
import type { BookPreview } from "../review/subject.ts";
import { type Block, blockAt, blocksOf } from "./blocks.ts";
import { Strip } from "./strip.tsx";

export interface ReaderPosition {
  at: Place;
  isSearching: boolean;
}

interface ReaderProps {
  item: number;
  preview: BookPreview;
  reading: ReaderPosition;
  onClose: (at: Place) => void;
}

const LINE = { letters: 80, pixels: 28 };
const NO_PAGES: string[] = [];

export function Reader({ item, preview, reading, onClose }: ReaderProps): ReactNode {
  const { data: book, error } = useQuery({
    queryKey: ["lasting", "book", item],
    queryFn: () => answer(api.book.$get({ query: { item } })),
    gcTime: 10_000,
  });
  const pages = book?.pages ?? NO_PAGES;
  const blocks = useMemo(() => blocksOf(pages), [pages]);
  const scroller = useRef<HTMLElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState("");
  const sought = useDeferredValue(typed);
  const hits = useMemo(() => (sought.trim().length > 1 ? findInText(pages, sought) : []), [pages, sought]);
  // The count belongs to its hits, so that changing the search does not first jump to the first of the old ones.
  const [turned, setTurned] = useState({ hits, count: 0 });
  const turns = turned.hits === hits ? turned.count : 0;
  const hit = hits.at(turns % hits.length);
  const textOf = ({ page, start, end }: Block): string => pages[page].slice(start, end);
  const rows = useVirtualizer({
    count: blocks.length,
    getScrollElement: () => scroller.current,
    estimateSize: (at) =>
      LINE.pixels *
      Math.max(textOf(blocks[at]).split("\n").length - 1, (blocks[at].end - blocks[at].start) / LINE.letters, 1),
    overscan: 2,
  });
  const goTo = (place: Omit<Place, "along">): void => rows.scrollToIndex(blockAt(blocks, place), { align: "start" });
  useEffect(() => {
    (reading.isSearching ? field : scroller).current?.focus();
  }, [reading, field, scroller]);
  // Clearing the search leaves the text where it is.
  useEffect(() => {
    if (blocks.length > 0) rows.scrollToIndex(blockAt(blocks, reading.at), { align: "start" });
  }, [reading, blocks, rows]);
  useEffect(() => {
    if (hit) rows.scrollToIndex(blockAt(blocks, hit), { align: "start" });
  }, [hit, blocks, rows]);

  const top = blocks[rows.getVirtualItemForOffset((rows.scrollOffset ?? 0) + LINE.pixels)?.index ?? 0];
  const turn = (by: number): void =>
    hits.length > 0
      ? setTurned({ hits, count: turns + by })
      : scroller.current?.scrollBy(0, by * 0.8 * scroller.current.clientHeight);
  const close = (): void => onClose(top ?? reading.at);
  useKeys({
    Escape: close,
    r: close,
    Enter: hit && (() => turn(1)),
    "/": () => field.current?.select(),
    j: () => turn(1),
    k: () => turn(-1),
  });
  const telling = new Set(
    preview.excerpts.flatMap(({ text, words }) => words.map(({ start, end }) => text.slice(start, end).toLowerCase())),
  );
  const hitsAlong = useMemo(() => hits.map((span) => blocks[blockAt(blocks, span)].along), [hits, blocks]);
  return (
    <>
      <Strip preview={preview} at={top?.along ?? reading.at.along} hits={hitsAlong} onGo={goTo} />
      <div className="tools">
        <input
          ref={field}
          type="search"
          aria-label="Search the book"
          placeholder="Search the book"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" && event.key !== "Escape") return;
            event.preventDefault();
            if (event.key === "Escape") scroller.current?.focus();
            else if (hit) turn(event.shiftKey ? -1 : 1);
          }}
        />
        <span role="status" className="muted">
          {hit
            ? `${whole(hits.indexOf(hit) + 1)} of ${whole(hits.length)}${hits.length === MOST_HITS ? " or more" : ""}`
            : book && sought.trim().length > 1 && "Not in this book"}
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
        <span className="muted place">
          {top && pages.length > 1 && `Page ${whole(top.page + 1)} of ${whole(pages.length)}`}
        </span>
        <button type="button" className="quiet" onClick={close}>
          Passages <kbd>Esc</kbd>
        </button>
      </div>
      <Problem of={error} />
      <div className="reader">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it */}
        <section ref={scroller} tabIndex={0} aria-label="The book’s text">
          {!book && !error && <Waiting on="Opening the book" />}
          <div style={{ height: rows.getTotalSize() }}>
            {rows.getVirtualItems().map(({ index, start }) => (
              <div
                key={index}
                ref={rows.measureElement}
                data-index={index}
                style={{ transform: `translateY(${start}px)` }}
              >
                {pages.length > 1 && blocks[index].start === 0 && <p className="folio">{blocks[index].page + 1}</p>}
                <BlockText block={blocks[index]} text={textOf(blocks[index])} {...{ hits, hit, telling }} />
              </div>
            ))}
          </div>
        </section>
        {book && Object.keys(book.pictured).length > 0 && (
          <figure>
            {top.page + 1 in book.pictured && (
              <Picture of={{ page: book.pictured[top.page + 1], side: 1600 }} alt={`Page ${top.page + 1}`} />
            )}
          </figure>
        )}
      </div>
    </>
  );
}

function BlockText({
  block,
  text,
  hits,
  hit,
  telling,
}: {
  block: Block;
  text: string;
  hits: Span[];
  hit?: Span;
  telling: Set<string>;
}): ReactNode {
  const found = hits
    .filter(({ page, start }) => page === block.page && start >= block.start && start < block.end)
    .map((span) => ({
      start: span.start - block.start,
      end: span.end - block.start,
      kind: span === hit ? "hit current" : "hit",
    }));
  return (
    <p className="prose" dir="auto">
      <MarkedText text={text} marks={hits.length > 0 ? found : marksOn(text, telling, "faint")} />
    </p>
  );
}
