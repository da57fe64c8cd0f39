/** What a line starts with, once any opening quotation mark or bracket is passed over. */
export const FIRST = { capital: 0, small: 1, digit: 2, other: 3 } as const;
/** What it ends with, before any closing one. */
export const LAST = { letter: 0, comma: 1, stop: 2, colon: 3, exclamation: 4, digit: 5, other: 6 } as const;

/** A line with something on it. A paragraph on one line is wrapped first, so that it looks as it would in print. */
export interface TextLine {
  /** The page's own line that it is or lies in, from 1. */
  number: number;
  /** Where it lies in the page's bytes, and where it starts as `slice` counts. */
  firstByte: number;
  endByte: number;
  start: number;
  length: number;
  first: number;
  last: number;
  capitals: number;
  letters: number;
  digits: number;
  commas: number;
  stops: number;
  colons: number;
  exclamations: number;
  apostrophes: number;
  words: number;
  capitalisedWords: number;
  firstWordLength: number;
  startsInCapitals: boolean;
  startsWithQuote: boolean;
  /** Its last three letters in lower case, a byte each, by which rhymes show. */
  ending: number;
  indent: number;
  isAfterBlank: boolean;
  /** It was wrapped here. */
  goesOn: boolean;
  isContinuation: boolean;
}

/** How wide a text's prose is set, and how long a line may be before it is taken for a paragraph. */
export interface Measure {
  width: number;
  longest: number;
}

const NEWLINE = 10;
const WRAPPED: Measure = { width: 64, longest: 100 };
const LONGEST_PRINTED = 130;
const SAMPLED_BYTES = 400_000;

export function measureOf(utf8: Buffer): Measure {
  const from = Math.max(0, (utf8.length - SAMPLED_BYTES) >> 1);
  const sample = utf8.toString("utf8", from, from + SAMPLED_BYTES);
  const charactersByLength = new Uint32Array(LONGEST_PRINTED + 2);
  for (let start = 0, end = 0; start < sample.length; start = end + 1) {
    end = sample.indexOf("\n", start);
    if (end < 0) end = sample.length;
    charactersByLength[Math.min(end - start, LONGEST_PRINTED + 1)] += end - start;
  }
  let width = LONGEST_PRINTED + 1;
  for (let longer = charactersByLength[width]; longer < 0.2 * sample.length && width > 20; ) {
    longer += charactersByLength[--width];
  }
  return width > LONGEST_PRINTED ? WRAPPED : { width, longest: Math.max(WRAPPED.longest, 1.5 * width) };
}

const KIND = {
  capital: 1,
  small: 2,
  digit: 3,
  comma: 4,
  stop: 5,
  colon: 6,
  exclamation: 7,
  apostrophe: 8,
  quote: 9,
  blank: 10,
  mark: 11,
  other: 12,
} as const;
const KIND_PATTERNS: [RegExp, number][] = [
  [/[\p{Lu}\p{Lt}]/u, KIND.capital],
  [/\p{L}/u, KIND.small],
  [/\p{N}/u, KIND.digit],
  [/[,/，、]/, KIND.comma],
  [/[.。]/, KIND.stop],
  [/[;:；：]/, KIND.colon],
  [/[!?！？]/, KIND.exclamation],
  [/['’]/, KIND.apostrophe],
  [/["„“”‘‚«»‹›()[\]_]/, KIND.quote],
  [/\s/, KIND.blank],
  [/\p{M}/u, KIND.mark],
];
const FIRST_OF_KIND = [FIRST.other, FIRST.capital, FIRST.small, FIRST.digit];
const LAST_OF_KIND = [
  LAST.other,
  LAST.letter,
  LAST.letter,
  LAST.digit,
  LAST.comma,
  LAST.stop,
  LAST.colon,
  LAST.exclamation,
];
const kinds = new Uint8Array(0x10000);
const counts = new Int32Array(16);

function learnKind(point: number): number {
  const character = String.fromCharCode(point);
  kinds[point] = KIND_PATTERNS.find(([pattern]) => pattern.test(character))?.[1] ?? KIND.other;
  return kinds[point];
}

const isBlankByte = (byte: number): boolean => byte <= 32;

/** The lines of one page. */
export function measureTextLines(page: Buffer, { width, longest }: Measure): TextLine[] {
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
      const line = measureLine(page, at, stop);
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

const startsCharacter = (byte: number): boolean => (byte & 0xc0) !== 0x80;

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

function measureLine(page: Buffer, firstByte: number, endByte: number): TextLine {
  counts.fill(0);
  let length = 0;
  let first = 0;
  let last = 0;
  let before: number = KIND.blank;
  let words = 0;
  let capitalisedWords = 0;
  let firstWordLength = 0;
  let firstWordCapitals = 0;
  let ending = 0;
  let startsWithQuote = false;
  for (let at = firstByte; at < endByte; length++) {
    let point = page[at++];
    if (point >= 0xf0) {
      at += 3;
      length++;
      point = 0x4e00;
    } else if (point >= 0xe0) point = ((point & 15) << 12) | ((page[at++] & 63) << 6) | (page[at++] & 63);
    else if (point >= 0x80) point = ((point & 31) << 6) | (page[at++] & 63);
    const kind = kinds[point] || learnKind(point);
    counts[kind]++;
    if (kind <= KIND.digit) {
      if (before === KIND.blank || before === KIND.quote) {
        words++;
        if (kind === KIND.capital) capitalisedWords++;
      }
      if (words <= 1) {
        firstWordLength++;
        if (kind === KIND.capital) firstWordCapitals++;
      }
      ending = (ending << 8) | ((point | 32) & 255);
    } else if (kind >= KIND.apostrophe && kind <= KIND.mark) {
      if (length === 0) startsWithQuote = true;
      if (kind !== KIND.apostrophe && kind !== KIND.mark) before = kind;
      continue;
    }
    first ||= kind;
    last = kind;
    before = kind <= KIND.digit || words > 0 ? kind : KIND.blank;
  }
  return {
    number: 0,
    firstByte,
    endByte,
    start: 0,
    length,
    first: FIRST_OF_KIND[first] ?? FIRST.other,
    last: LAST_OF_KIND[last] ?? LAST.other,
    capitals: counts[KIND.capital],
    letters: counts[KIND.capital] + counts[KIND.small],
    digits: counts[KIND.digit],
    commas: counts[KIND.comma],
    stops: counts[KIND.stop],
    colons: counts[KIND.colon],
    exclamations: counts[KIND.exclamation],
    apostrophes: counts[KIND.apostrophe],
    words,
    capitalisedWords,
    firstWordLength,
    startsInCapitals: firstWordLength > 1 && firstWordCapitals === firstWordLength,
    startsWithQuote,
    ending: ending & 0xffffff,
    indent: 0,
    isAfterBlank: false,
    goesOn: false,
    isContinuation: false,
  };
}

/** How many of their last three letters two lines share. */
export function sharedEnding(one: TextLine, other: TextLine | undefined): number {
  const difference = other ? one.ending ^ other.ending : 255;
  return difference & 255 ? 0 : difference & 0xff00 ? 1 : difference ? 2 : 3;
}

/** Whether the next line's first word would not have fitted on this one, as in running prose. */
export function isFull(line: TextLine, next: TextLine | undefined, width: number): boolean {
  return line.length + 1 + (next?.firstWordLength ?? 6) > 0.92 * width;
}
