// Trains the built-in model of verse in text.
// Usage: npx tsx bench/passages/train-verse.ts OUT.json CORPUS... [--steps N] [--incomplete CORPUS]...
// A corpus has texts/ and, from mark-parts.ts, parts.csv. One without parts.csv is taken for prose, as real OCR of prose is.
// In an incomplete corpus the editors left some verse unmarked, so lines that are plainly verse are not taught as prose.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import Papa from "papaparse";
import { groupBy, oncePerKey } from "../../src/basics/collections.ts";
import { fitLineNetwork, type Lesson, UNKNOWN } from "../../src/learners/fit-line-network.ts";
import { scoreLines } from "../../src/learners/line-network.ts";
import { seededRandom } from "../../src/learners/random.ts";
import { TEXT_LINE_FEATURES, textLineFeatures } from "../../src/models/passages/verse/verse-features.ts";
import { type Measure, measureOf, measureTextLines } from "../../src/text/measure-lines.ts";
import { packArray } from "../../src/text/stored-rates.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { steps: { type: "string" }, incomplete: { type: "string", multiple: true } },
});
const [out, ...folders] = positionals;
const random = seededRandom(1);
const pick = <Entry>(entries: ArrayLike<Entry>): Entry => entries[Math.floor(random() * entries.length)];
const LINES = 28;
const LESSONS = 24;
/** Until then the network cannot tell hard lessons, or unmarked verse. */
const EARLY_STEPS = 1500;

interface Book {
  lines: string[];
  isVerse: Uint8Array;
  measure: Measure;
  isIncomplete: boolean;
  /** Lines at which verse starts or ends, and lines of prose that start with a capital as the two before do. */
  edges: number[];
  lookAlikes: number[];
}

function readCorpus(folder: string): Book[] {
  const isIncomplete = !!values.incomplete?.includes(folder);
  const table = join(folder, "parts.csv");
  const rows = existsSync(table)
    ? Papa.parse<Record<string, string>>(readFileSync(table, "utf8"), { header: true }).data
    : [];
  const verse = groupBy(
    rows.filter(({ genre }) => genre === "verse"),
    ({ id, page }) => `${id} ${page}`,
  );
  return readdirSync(join(folder, "texts")).map((name) => {
    const utf8 = readFileSync(join(folder, "texts", name));
    const pages = utf8
      .toString()
      .split("\f")
      .map((page) => page.replace(/\n$/, "").split("\n"));
    const marks = pages.flatMap((page, at) => {
      const own = new Array(page.length).fill(0);
      for (const row of verse.get(`${basename(name, ".txt")} ${at + 1}`) ?? [])
        own.fill(1, Number(row.first_line) - 1, Number(row.last_line));
      return own;
    });
    const lines = pages.flat();
    const looksSo = (at: number): boolean => !marks[at] && /^\P{L}?\p{Lu}.{8,70}$/u.test(lines[at] ?? "");
    return {
      lines,
      isVerse: Uint8Array.from(marks),
      measure: measureOf(utf8),
      isIncomplete,
      edges: [...marks.keys()].filter((at) => at > 0 && marks[at] !== marks[at - 1]),
      lookAlikes:
        rows.length > 0 ? [...marks.keys()].filter((at) => [0, 1, 2].every((back) => looksSo(at - back))) : [],
    };
  });
}

function misread(line: string, rate: number): string {
  const letters = line.replace(/\p{L}/gu, (letter) => {
    if (random() >= rate) return letter;
    const swapped = letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase();
    return pick([pick("ilrnecftu"), pick("ilrnecftu"), pick("ilrnecftu"), pick("10.,'^"), "", `${letter} `, swapped]);
  });
  const speck = (): string => (random() < rate / 2 ? pick(["|", ".", "'", "i", "*", "1"]) : "");
  return letters && `${speck()}${letters}${speck() && ` ${speck()}`}`;
}

interface Choice {
  book: Book;
  places: number[];
}

/** A kind of place, and a book that is likelier the more it has of them, so that no lone place is learned by heart. */
function choose(books: readonly Book[]): Choice {
  const kind = pick(["edges", "edges", "lookAlikes", "lookAlikes", undefined] as const);
  let book = pick(books);
  if (random() < 0.04) return withList(book);
  for (let tries = 0; kind && tries < 20 && random() > book[kind].length / 40; tries++) book = pick(books);
  return { book, places: kind ? book[kind] : [] };
}

/** A stretch of a book's prose with a list set into it: columns of words, or short sentences that each start alike. */
function withList(book: Book): Choice {
  const first = Math.floor(random() * book.lines.length);
  const prose = book.lines.slice(first, first + 4 * LINES).filter((_, at) => !book.isVerse[first + at]);
  const words = prose.join(" ").match(/\p{L}{2,}/gu) ?? ["word"];
  const capitalised = (word: string): string => word[0].toUpperCase() + word.slice(1);
  const columns = 3 + Math.floor(random() * 5);
  const capitals = pick([0, 0.15, 0.3]);
  const leads = pick([["Q.", "A."], ["Quest.", "Ans."], ["To", "For", "To"], ["Item,"], ["Mr.", "Rev.", "Mr."]]);
  const isTable = random() < 0.6;
  const list = Array.from({ length: 5 + Math.floor(random() * LINES) }, (_, at) => {
    const start = Math.floor(random() * words.length);
    if (isTable)
      return Array.from({ length: columns }, () => pick(words).toLowerCase())
        .map((word) => (random() < capitals ? capitalised(word) : word))
        .join(" ");
    return `${leads[at % leads.length]} ${capitalised(words.slice(start, start + 3 + Math.floor(random() * 7)).join(" "))}${pick("?..,")}`;
  });
  const lines = [...prose.slice(0, 8), ...list, ...prose.slice(8, 16)];
  return { book: { ...book, lines, isVerse: new Uint8Array(lines.length), isIncomplete: false }, places: [12] };
}

/** Some lines of a book, as one of the many ways of transcribing or reading a book might give them. */
function lessonFrom({ book, places }: Choice): Lesson {
  const centre = places.length > 0 ? pick(places) : Math.floor(random() * book.lines.length);
  const first = Math.max(0, centre - Math.floor(random() * LINES));
  const rate = random() < 0.45 ? 0.2 * random() : 0;
  const indent = pick(["", "", "", "verse", "verse", "short", "all", "paragraphs"]);
  const isSpaced = random() < 0.05;
  const hasSmallVerse = random() < 0.03;
  // In a narrow measure, a long line of verse turns over.
  const turnsAt = random() < 0.5 ? Math.round(book.measure.width * (0.85 + 0.2 * random())) : 1000;
  const marks: number[] = [];
  const lines = book.lines.slice(first, first + LINES).flatMap((line, at) => {
    const isVerse = book.isVerse[first + at] > 0;
    const isShort = (other = ""): boolean => other.length < 0.75 * book.measure.width;
    const isIndented = {
      verse: isVerse,
      short: isShort(line) && isShort(book.lines[first + at + 1]),
      all: true,
      paragraphs: isShort(book.lines[first + at - 1]),
    }[indent];
    const cased = isVerse && hasSmallVerse ? line.charAt(0).toLowerCase() + line.slice(1) : line;
    const printed = (isVerse && cased.match(new RegExp(`\\S.{0,${turnsAt - 1}}(?= |$)|\\S+`, "g"))) || [cased];
    marks.push(...printed.map(() => Number(isVerse)));
    return printed.map((part) => (isIndented ? "    " : "") + (rate > 0 ? misread(part, rate) : part));
  });
  const measured = measureTextLines(Buffer.from(lines.join("\n")), book.measure);
  if (isSpaced) for (const line of measured) line.isAfterBlank = !line.isContinuation;
  const unknown = new Int8Array(measured.length).fill(UNKNOWN);
  const within = Int8Array.from(measured, ({ number }) => marks[number - 1]);
  // Paragraphs on one line give far more lines than the others, and teach little.
  const kept = Math.min(measured.length, 2 * LINES);
  const from = Math.floor(random() * (measured.length - kept + 1));
  return {
    features: textLineFeatures(measured.slice(from, from + kept), book.measure.width),
    within: within.subarray(from, from + kept),
    opens: unknown.subarray(0, kept),
    body: unknown.subarray(0, kept),
  };
}

const corpora = [...folders, ...(values.incomplete ?? [])].map(oncePerKey(readCorpus));
/** Draws half as many again as are needed, and keeps those that the network is least sure of. */
function harderLessons(step: number, weights: Float32Array): Lesson[] {
  const isEarly = step < EARLY_STEPS;
  const choices = Array.from({ length: 1.5 * LESSONS }, () =>
    choose(pick(isEarly ? corpora.slice(0, folders.length) : corpora)),
  );
  const lessons = choices.map(lessonFrom);
  if (isEarly) return lessons.slice(0, LESSONS);
  const errors = scoreLines(
    [weights],
    lessons.map(({ features }) => features),
  ).map(({ within }, at) => {
    const answers = lessons[at].within;
    if (choices[at].book.isIncomplete)
      for (const [line, odds] of within.entries()) if (odds > 1 && answers[line] === 0) answers[line] = UNKNOWN;
    return within.reduce(
      (sum, odds, line) => sum + Number(answers[line] !== UNKNOWN && (2 * answers[line] - 1) * odds < 2),
      0,
    );
  });
  return [...lessons.keys()]
    .sort((one, other) => errors[other] - errors[one])
    .slice(0, LESSONS)
    .map((at) => lessons[at]);
}

const weights = fitLineNetwork(TEXT_LINE_FEATURES, harderLessons, {
  steps: Number(values.steps ?? 12_000),
  rate: 0.003,
  decay: 0.03,
  random,
});
writeFileSync(out, `${JSON.stringify({ weights: packArray(weights) })}\n`);
