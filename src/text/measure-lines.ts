import type { TextLine } from "./text-line.ts";
import { measureTextLine, startsCharacter } from "./text-line.ts";

/** How wide a text's prose is set, and how long a line may be before it is taken for a paragraph. */
export interface Measure {
  width: number;
  longest: number;
}

const NEWLINE = 10;
const WRAPPED: Measure = { width: 64, longest: 100 };
const LONGEST_PRINTED = 130;
const SAMPLE = { stretches: 12, bytes: 4000 };

export function measureOf(utf8: Buffer): Measure {
  const step = Math.max(SAMPLE.bytes, utf8.length / SAMPLE.stretches);
  let sample = "";
  for (let at = 0; at < utf8.length; at += step) {
    sample += utf8.toString("utf8", at, at + SAMPLE.bytes) + (step > SAMPLE.bytes ? "\n" : "");
  }
  const charactersByLength = new Uint32Array(LONGEST_PRINTED + 2);
  for (const { length } of sample.split("\n")) charactersByLength[Math.min(length, LONGEST_PRINTED + 1)] += length;
  let width = LONGEST_PRINTED + 1;
  for (let longer = charactersByLength[width]; longer < 0.2 * sample.length && width > 20; ) {
    longer += charactersByLength[--width];
  }
  return width > LONGEST_PRINTED ? WRAPPED : { width, longest: Math.max(WRAPPED.longest, 1.5 * width) };
}

const isBlankByte = (byte: number): boolean => byte <= 32;

/** The lines of one page. */
export function measureTextLines(page: Buffer, { width, longest }: Measure, pageNumber = 1): TextLine[] {
  const lines: TextLine[] = [];
  let offset = 0;
  let isAfterBlank = false;
  for (let from = 0, number = 1; from < page.length; number++) {
    let lineEnd = page.indexOf(NEWLINE, from);
    if (lineEnd < 0) lineEnd = page.length;
    let end = lineEnd;
    while (end > from && isBlankByte(page[end - 1])) end--;
    const isParagraph = end - from > longest && isLonger(page, from, end, longest);
    let at = from;
    while (at < end) {
      const before = at;
      while (isBlankByte(page[at])) at++;
      const stop = isParagraph ? wrapAt(page, at, end, width) : end;
      const line = measureTextLine(page, at, stop);
      line.page = pageNumber;
      line.number = number;
      line.start = offset + at - before;
      line.indent = before === from ? at - from : 0;
      line.isAfterBlank = isAfterBlank;
      line.isContinuation = before > from;
      line.goesOn = stop < end;
      lines.push(line);
      offset = line.start + line.length;
      isAfterBlank = false;
      at = stop;
    }
    if (end === from) isAfterBlank = true;
    offset += lineEnd + 1 - end;
    from = lineEnd + 1;
  }
  return lines;
}

function isLonger(page: Buffer, from: number, end: number, characters: number): boolean {
  let count = 0;
  for (let at = from; at < end && count <= characters; at++) if (startsCharacter(page[at])) count++;
  return count > characters;
}

function wrapAt(page: Buffer, from: number, end: number, width: number): number {
  let lastBlank = 0;
  for (let at = from, count = 0; at < end; at++) {
    if (page[at] === 32) lastBlank = at;
    if (startsCharacter(page[at]) && ++count > width) return lastBlank || at;
  }
  return end;
}
