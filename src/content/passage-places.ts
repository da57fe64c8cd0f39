import { GleanerError } from "../basics/errors.ts";
import { countBelow } from "../basics/order.ts";
import { counted } from "../basics/wording.ts";
import type { Anchor } from "../text/passage-anchor.ts";
import { anchorFinder, anchorOf } from "../text/passage-anchor.ts";
import type { PagedText } from "./paged-text.ts";
import { countTextPages, textOfPage } from "./paged-text.ts";
import type { PassageSpan } from "./passage-span.ts";

/** Lines count from 1 on each page. */
export interface PassagePlace extends PassageSpan {
  firstLine: number;
  lastLine: number;
}

export interface AnchoredPassage extends PassagePlace {
  anchor: Anchor;
}

export interface PassageLines {
  /** A text without page breaks needs none. Its lines then count from its start. */
  page?: number;
  firstLine: number;
  lastLine?: number;
  lastPage?: number;
}

function pageOrRefusal(text: PagedText, number: number): string {
  const pages = countTextPages(text);
  if (Number.isInteger(number) && number >= 1 && number <= pages) return textOfPage(text, number);
  throw new GleanerError(`It has ${counted(pages, "page")}, so it has no page ${number}.`);
}

function refuseMissingLine(line: number, lines: number, where: string): void {
  if (Number.isInteger(line) && line >= 1 && line <= lines) return;
  throw new GleanerError(`${where} has ${counted(lines, "line")}, so it has no line ${line}.`);
}

type Point = [page: number, offset: number];

/** Where a line of a page starts and ends. */
function lineOnPage(text: PagedText, page: number, line: number): [Point, Point] {
  const lines = pageOrRefusal(text, page).split("\n");
  // An editor shows an empty line after the last.
  refuseMissingLine(line === lines.length + 1 ? line - 1 : line, lines.length, `Page ${page}`);
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  return [
    [page, start],
    [page, start + (lines[line - 1]?.length ?? 0)],
  ];
}

function lineInText({ utf8, starts }: PagedText, line: number): [Point, Point] {
  let start = 0;
  let lines = 1;
  for (let end = utf8.indexOf("\n"); lines !== line && end >= 0; end = utf8.indexOf("\n", start)) {
    start = end + 1;
    lines++;
  }
  refuseMissingLine(line, lines, "The text");
  const pointAt = (byte: number): Point => {
    const page = Math.min(countBelow(starts, byte + 1), starts.length - 1);
    return [page, utf8.toString("utf8", starts[page - 1], byte).length];
  };
  const end = utf8.indexOf("\n", start);
  return [pointAt(start), pointAt(end < 0 ? utf8.length : end)];
}

export function spanOfLines(text: PagedText, lines: PassageLines): PassageSpan {
  const { page, firstLine, lastLine = firstLine, lastPage: endsOn = page } = lines;
  if (page === undefined && !text.isDivided && countTextPages(text) > 1) {
    throw new GleanerError("It has pages of its own. Say on which the passage starts, with --page or a page column.");
  }
  const lineAt = (number: number | undefined, line: number): [Point, Point] =>
    page === undefined ? lineInText(text, line) : lineOnPage(text, number as number, line);
  const [[firstPage, start]] = lineAt(page, firstLine);
  const [, [lastPage, end]] = lineAt(endsOn, lastLine);
  return { firstPage, start, lastPage, end };
}

/** Some pages as one string, with a line end between them. */
function joinedPages(text: PagedText, first: number, last: number): JoinedPages {
  const pages = Array.from({ length: last - first + 1 }, (_, at) => textOfPage(text, first + at));
  const starts = [0];
  for (const { length } of pages) starts.push(starts[starts.length - 1] + length + 1);
  const pointAt = (offset: number): Point => {
    const index = countBelow(starts, offset + 1) - 1;
    return [first + index, offset - starts[index]];
  };
  const joined = pages.join("\n");
  const lineAt = ([page, offset]: Point): number => pages[page - first].slice(0, offset).split("\n").length;
  return {
    joined,
    offsetOf: (page, offset) => starts[page - first] + Math.min(Math.max(offset, 0), pages[page - first].length),
    trimmed(from, to) {
      const stretch = joined.slice(from, to);
      return [to - stretch.trimStart().length, from + stretch.trimEnd().length];
    },
    placeOf(from, to) {
      const [firstPage, start] = pointAt(from);
      const [lastPage, end] = pointAt(to);
      return {
        firstPage,
        start,
        firstLine: lineAt([firstPage, start]),
        lastPage,
        end,
        lastLine: lineAt([lastPage, end]),
      };
    },
  };
}

interface JoinedPages {
  joined: string;
  offsetOf(page: number, offset: number): number;
  /** Without the blanks at its ends. */
  trimmed(from: number, to: number): [number, number];
  placeOf(from: number, to: number): PassagePlace;
}

export interface QuotedPassage extends AnchoredPassage {
  text: string;
}

/** The passage that a span holds, with its words. */
export function quotePassage(text: PagedText, { firstPage, start, lastPage, end }: PassageSpan): QuotedPassage {
  for (const page of [firstPage, lastPage]) pageOrRefusal(text, page);
  if (lastPage < firstPage || (lastPage === firstPage && end < start)) {
    throw new GleanerError("The passage ends before it starts.");
  }
  const pages = joinedPages(text, Math.max(1, firstPage - 1), Math.min(countTextPages(text), lastPage + 1));
  const [from, to] = pages.trimmed(pages.offsetOf(firstPage, start), pages.offsetOf(lastPage, end));
  if (from >= to) throw new GleanerError("The passage holds no text.");
  const place = pages.placeOf(from, to);
  const along = (text.starts[place.firstPage - 1] + place.start) / text.utf8.length;
  return { ...place, anchor: anchorOf(pages.joined, from, to, along), text: pages.joined.slice(from, to) };
}

/** Gives a function that finds where a passage of another version lies in this text. */
export function passageFinder(text: PagedText): (anchor: Anchor) => PassagePlace | undefined {
  const pages = joinedPages(text, 1, countTextPages(text));
  const find = anchorFinder(pages.joined);
  return (anchor) => {
    const found = find(anchor);
    return found && pages.placeOf(...pages.trimmed(found.start, found.end));
  };
}
