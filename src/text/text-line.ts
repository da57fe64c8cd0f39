/** What a line starts with, once any opening quotation mark or bracket is passed over. */
export const FIRST = { capital: 0, small: 1, digit: 2, other: 3 } as const;
/** What it ends with, before any closing one. */
export const LAST = { letter: 0, comma: 1, stop: 2, colon: 3, exclamation: 4, digit: 5, other: 6 } as const;

/** A line with something on it. A paragraph on one line is wrapped first, so that it looks as it would in print. */
export interface TextLine {
  page: number;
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
  [/["„“”‘‚«»‹›()[\]_—–]/, KIND.quote],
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

/**
 * For each ASCII character, so that counting takes no branch: what it adds to two numbers that hold four counts each,
 * and bits that say whether it can start a word, is a capital, or lets the next character start a word.
 */
const ASCII_COUNTS = new Int32Array(4 * 128);
/** An ASCII character of each kind. */
const STAND_INS = Buffer.from(" Aa0,.:!'\" **");

function learnKind(point: number): number {
  const character = String.fromCharCode(point);
  kinds[point] = KIND_PATTERNS.find(([pattern]) => pattern.test(character))?.[1] ?? KIND.other;
  return kinds[point];
}

const kindOf = (point: number): number => kinds[point] || learnKind(point);

for (let point = 0; point < 128; point++) {
  const kind = kindOf(point);
  if (kind <= KIND.apostrophe) ASCII_COUNTS[4 * point + Number(kind > KIND.comma)] = 1 << (8 * ((kind - 1) % 4));
  ASCII_COUNTS[4 * point + 2] =
    Number(kind <= KIND.digit) |
    (Number(kind === KIND.capital) << 1) |
    (Number(kind === KIND.blank || kind === KIND.quote) << 2);
}

export const startsCharacter = (byte: number): boolean => (byte & 0xc0) !== 0x80;

/** The character that starts at a byte. One beyond 16 bits, which is rare, counts as a Chinese one. */
function pointAt(page: Buffer, at: number): number {
  const lead = page[at];
  if (lead < 0x80) return lead;
  if (lead < 0xe0) return ((lead & 31) << 6) | (page[at + 1] & 63);
  return lead < 0xf0 ? ((lead & 15) << 12) | ((page[at + 1] & 63) << 6) | (page[at + 2] & 63) : 0x4e00;
}

const isPassedOver = (kind: number): boolean => kind >= KIND.apostrophe && kind <= KIND.mark;

/** No line is so long that a count overflows its byte. */
export function measureTextLine(page: Buffer, firstByte: number, endByte: number): TextLine {
  let length = endByte - firstByte;
  let firstCounts = 0;
  let secondCounts = 0;
  let wordCounts = 0;
  // All bits are set within a word, and none where one may start.
  let inWord = 0;
  const table = ASCII_COUNTS;
  for (let at = firstByte; at < endByte; at++) {
    let byte = page[at];
    if (byte >= 0x80) {
      if (byte < 0xc0) {
        length--;
        continue;
      }
      if (byte >= 0xf0) length++;
      byte = STAND_INS[kindOf(pointAt(page, at))];
    }
    const bits = table[4 * byte + 2];
    firstCounts = (firstCounts + table[4 * byte]) | 0;
    secondCounts = (secondCounts + table[4 * byte + 1]) | 0;
    wordCounts += ((bits & 1) | ((bits & 2) << 7)) & ~inWord;
    inWord = (bits >> 2) - 1;
  }

  let first = 0;
  let firstWordLength = 0;
  let firstWordCapitals = 0;
  for (let at = firstByte; at < endByte; at++) {
    if (!startsCharacter(page[at])) continue;
    const kind = kindOf(pointAt(page, at));
    if (kind === KIND.blank && firstWordLength > 0) break;
    if (!isPassedOver(kind)) first ||= kind;
    if (kind <= KIND.digit) firstWordLength++;
    if (kind === KIND.capital) firstWordCapitals++;
  }

  let last = 0;
  let ending = 0;
  for (let at = endByte - 1, shift = 0; at >= firstByte && shift < 24; at--) {
    if (!startsCharacter(page[at])) continue;
    const point = pointAt(page, at);
    const kind = kindOf(point);
    if (!isPassedOver(kind)) last ||= kind;
    if (kind > KIND.digit) continue;
    ending |= ((point | 32) & 255) << shift;
    shift += 8;
  }

  const capitals = firstCounts & 255;
  return {
    number: 0,
    page: 0,
    firstByte,
    endByte,
    start: 0,
    length,
    first: first <= KIND.digit ? FIRST_OF_KIND[first] : FIRST.other,
    last: last <= KIND.exclamation ? LAST_OF_KIND[last] : LAST.other,
    capitals,
    letters: capitals + ((firstCounts >> 8) & 255),
    digits: (firstCounts >> 16) & 255,
    commas: firstCounts >>> 24,
    stops: secondCounts & 255,
    colons: (secondCounts >> 8) & 255,
    exclamations: (secondCounts >> 16) & 255,
    apostrophes: secondCounts >>> 24,
    words: wordCounts & 255,
    capitalisedWords: wordCounts >> 8,
    firstWordLength,
    startsInCapitals: firstWordLength > 1 && firstWordCapitals === firstWordLength,
    startsWithQuote: isPassedOver(kindOf(pointAt(page, firstByte))),
    ending,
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
