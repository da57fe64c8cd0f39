// A text as the model of passages sees it, at under half its size: each line's shape and words.
// Its bytes are the number of pages, each page's first line and first word (and those after the last), the lines, the words.

import type { PagedText } from "../../content/paged-text.ts";
import { countTextPages } from "../../content/paged-text.ts";
import { measureOf, measureTextLines } from "../../text/measure-lines.ts";
import { scanWords, wordKernel } from "../../text/word-scanner.ts";
import { isShortShape, SHAPE_BYTES, SHAPE_VALUES, startsSmallShape, writeShape } from "./line-shapes.ts";

/** A line is its shape, its number of words, and how far its line number and its offset are beyond those of the one before. */
export const LINE_BYTES = 12;
const WORD_COUNT = SHAPE_BYTES;
const LINE_STEP = 8;
const OFFSET_STEP = 10;
const MOST_STEP = 0xffff;

export const LINE_COLUMNS = 0x10000;
/** Words are hashed into the columns before this, and the shapes have the rest. Saved models depend on it. */
export const FIRST_SHAPE_COLUMN = LINE_COLUMNS - SHAPE_BYTES * SHAPE_VALUES;

/** A word that comes again within so many says nothing new. */
const REPEAT_DISTANCE = 20;
/** In a line this much shorter than prose, such as a heading or a greeting, a word counts a second time as another. */
const HEADING_FILL = 0.6;
const MOST_WORDS = 254;

export interface EncodedPage {
  lines: Uint8Array;
  words: Uint16Array;
}

/** Scales a 21-bit hash down, which is quicker than a remainder. */
export const wordColumn = (hash: number): number => Math.imul(hash >>> 5, FIRST_SHAPE_COLUMN) >>> 16;
const headingColumn = (hash: number): number => wordColumn(hash ^ 0x155555);

const lastSeen = new Int32Array(LINE_COLUMNS);

function grown<List extends Uint8Array | Uint16Array>(list: List, size: number): List {
  if (size <= list.length) return list;
  const larger = new (list.constructor as new (length: number) => List)(2 * size);
  larger.set(list);
  return larger;
}

export function encodeText(text: PagedText): Uint8Array {
  const measure = measureOf(text.utf8);
  const pages = countTextPages(text);
  const firsts = new Uint32Array(3 + 2 * pages);
  firsts[0] = pages;
  const { firstOrigin } = wordKernel();
  let lines = new Uint8Array(text.utf8.length >> 2);
  let words = new Uint16Array(text.utf8.length >> 2);
  let lineCount = 0;
  let wordCount = 0;
  let read = REPEAT_DISTANCE;
  lastSeen.fill(0);
  for (let number = 1; number <= pages; number++) {
    const page = text.utf8.subarray(text.starts[number - 1], text.starts[number]);
    const measured = measureTextLines(page, measure);
    lines = grown(lines, (lineCount + measured.length) * LINE_BYTES);
    for (let at = 0; at < measured.length; at++) {
      const to = (lineCount + at) * LINE_BYTES;
      writeShape(measured, at, measure.width, lines, to);
      writeStep(lines, to + LINE_STEP, measured[at].number - (at > 0 ? measured[at - 1].number : 0));
      writeStep(lines, to + OFFSET_STEP, measured[at].start - (at > 0 ? measured[at - 1].start : 0));
    }
    let line = 0;
    const addWords = (count: number, hashes: Uint32Array): void => {
      words = grown(words, wordCount + 2 * count);
      const out = words;
      let written = wordCount;
      let position = read;
      for (let word = 0; word < count; line++) {
        const end = line + 1 < measured.length ? measured[line].endByte : page.length;
        const isHeading = measured[line].length < HEADING_FILL * measure.width;
        const counter = (lineCount + line) * LINE_BYTES + WORD_COUNT;
        const first = written - lines[counter];
        for (; word < count && firstOrigin(word) < end; word++) {
          const column = wordColumn(hashes[word]);
          if (++position - lastSeen[column] <= REPEAT_DISTANCE || written - first >= MOST_WORDS) continue;
          lastSeen[column] = position;
          out[written++] = column;
          if (isHeading) out[written++] = headingColumn(hashes[word]);
        }
        lines[counter] = written - first;
        if (word === count) break;
      }
      wordCount = written;
      read = position;
    };
    if (measured.length > 0) scanWords(page, true, addWords, []);
    lineCount += measured.length;
    firsts[1 + 2 * number] = lineCount;
    firsts[2 + 2 * number] = wordCount;
  }
  // Padded, so that one text can follow another and still be read as 32-bit numbers.
  const encoded = new Uint8Array(firsts.byteLength + lineCount * LINE_BYTES + 4 * Math.ceil(wordCount / 2));
  encoded.set(new Uint8Array(firsts.buffer));
  encoded.set(lines.subarray(0, lineCount * LINE_BYTES), firsts.byteLength);
  encoded.set(new Uint8Array(words.buffer, 0, 2 * wordCount), firsts.byteLength + lineCount * LINE_BYTES);
  return encoded;
}

function writeStep(lines: Uint8Array, at: number, step: number): void {
  const kept = Math.min(step, MOST_STEP);
  lines[at] = kept;
  lines[at + 1] = kept >> 8;
}

/** Gives `length` bytes from `start` of an encoded text, in a buffer at an offset that is a multiple of two. */
export type ReadBytes = (start: number, length: number) => Uint8Array;

/** One page of an encoded text that has so many `pages`. */
export function readEncodedPage(read: ReadBytes, pages: number, number: number): EncodedPage {
  const numbers = (start: number, count: number): Uint32Array => new Uint32Array(read(start, 4 * count).slice().buffer);
  const [firstLine, firstWord, endLine, endWord] = numbers(8 * number - 4, 4);
  const [allLines] = numbers(4 + 8 * pages, 1);
  const linesStart = 12 + 8 * pages;
  const words = read(linesStart + allLines * LINE_BYTES + 2 * firstWord, 2 * (endWord - firstWord));
  return {
    lines: read(linesStart + firstLine * LINE_BYTES, (endLine - firstLine) * LINE_BYTES),
    words: new Uint16Array(words.buffer, words.byteOffset, endWord - firstWord),
  };
}

/** A page, and where each of its lines lies. */
export interface PageLines extends EncodedPage {
  count: number;
  /** Each line's first word, and last the number of words. */
  firstWords: number[];
  /** The page's own line that each is or lies in, and its offset in the page's text. */
  numbers: number[];
  starts: number[];
}

export function withPlaces({ lines, words }: EncodedPage): PageLines {
  const page: PageLines = { lines, words, count: lines.length / LINE_BYTES, firstWords: [0], numbers: [], starts: [] };
  for (let at = 0, word = 0, number = 0, start = 0; at < lines.length; at += LINE_BYTES) {
    word += lines[at + WORD_COUNT];
    number += lines[at + LINE_STEP] + 256 * lines[at + LINE_STEP + 1];
    start += lines[at + OFFSET_STEP] + 256 * lines[at + OFFSET_STEP + 1];
    page.firstWords.push(word);
    page.numbers.push(number);
    page.starts.push(start);
  }
  return page;
}

export function shapeColumn({ lines }: EncodedPage, line: number, byte: number): number {
  return FIRST_SHAPE_COLUMN + byte * SHAPE_VALUES + lines[line * LINE_BYTES + byte];
}

export function isShortLine({ lines }: EncodedPage, line: number): boolean {
  return isShortShape(lines[line * LINE_BYTES]);
}

export function startsSmall({ lines }: EncodedPage, line: number): boolean {
  return startsSmallShape(lines[line * LINE_BYTES]);
}

/** A text that is not in the collection, such as a definition, as one page. */
export function encodeLoneText(text: string): PageLines {
  const utf8 = Buffer.from(text.replace(/\r\n?|\f/g, "\n"));
  const encoded = encodeText({ utf8, starts: [0, utf8.length], isDivided: false });
  return withPlaces(readEncodedPage((start, length) => encoded.subarray(start, start + length), 1, 1));
}

export function joinEncodedPages(pages: readonly EncodedPage[]): Uint8Array {
  const firsts = [pages.length, 0, 0];
  for (const { lines, words } of pages) {
    firsts.push(firsts[firsts.length - 2] + lines.length / LINE_BYTES, firsts[firsts.length - 1] + words.length);
  }
  const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
    new Uint8Array(buffer, byteOffset, byteLength);
  const parts = [new Uint32Array(firsts), ...pages.map(({ lines }) => lines), ...pages.map(({ words }) => words)];
  return Buffer.concat(parts.map(bytesOf));
}
