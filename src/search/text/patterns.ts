import { UsageError } from "../../basics/errors.ts";
import { foldForSearch } from "../../text/wildcards.ts";
import { foldLetters, GAP, searchKernel, UNSPACED } from "./kernel.ts";

/** What a search of the texts looks for. It can be sent to a job. */
export interface TextQuery {
  /** Any of them will do. Each is a word or a phrase, in which `*` stands for any letters and `?` for one. */
  patterns: readonly string[];
  /** Also finds words with a few misread letters. */
  fuzzy?: boolean;
}

/** A piece of a pattern, and what may lie between a hit's start and that piece. */
export interface Clue {
  bytes: Uint8Array;
  leastLetters: number;
  mostLetters: number;
  mostBlanks: number;
}

export interface CompiledPattern {
  /** The code points of its folded letters, blanks and wildcards. */
  points: Uint32Array;
  /** What its misreadings may cost: 1 for a look-alike letter or a wrong blank, and 2 for any other. */
  budget: number;
  /** Every hit holds one of them unchanged, but for look-alikes. */
  clues: Clue[];
  /** The rows of the index that are set for every block in which an exact hit starts. */
  rows: number[];
  isPhrase: boolean;
}

const LONGEST_PATTERN = 200;
const BLANK = 32;
const STAR = 42;
const STAR_BY_UNSPACED = new RegExp(`\\*(?=${UNSPACED.source})|(?<=${UNSPACED.source})\\*`, "gu");

/** A stretch without wildcards: its letters as the kernel holds them, and the place of each in the pattern. */
type Run = { byte: number; at: number }[];

export function compilePatterns({ patterns, fuzzy }: TextQuery): CompiledPattern[] {
  return [...new Set(patterns)].map((pattern) => compile(pattern, fuzzy));
}

function compile(typed: string, isFuzzy = false): CompiledPattern {
  const kernel = searchKernel();
  const signature = kernel.bytes.subarray(kernel.signatures.value).subarray(0, kernel.ROWS.value).fill(0);
  const points: number[] = [];
  const runs: Run[] = [];
  const pieces = spelt(typed).split(/([*?])/);
  for (const [number, piece] of pieces.entries()) {
    if (number % 2 === 1) {
      points.push(piece.charCodeAt(0));
      continue;
    }
    foldLetters(Buffer.from(piece), number === 0 ? GAP.hard : GAP.none);
    const run: Run = [];
    for (let letter = 0; letter <= kernel.filled.value; letter++) {
      if (kernel.gapAt(letter) !== GAP.none && points.length > 0) points.push(BLANK);
      if (letter === kernel.filled.value) break;
      run.push({ byte: kernel.bytes[kernel.letters.value + letter], at: points.length });
      points.push(kernel.pointAt(letter));
    }
    runs.push(run);
    if (number === pieces.length - 1) kernel.closeWord();
    kernel.sign(0, 1);
  }
  if (points.at(-1) === BLANK) points.pop();
  const budget = isFuzzy ? budgetFor(runs.flat().length) : 0;
  const rows: number[] = [];
  for (let row = signature.indexOf(1); row >= 0 && budget === 0; row = signature.indexOf(1, row + 1)) rows.push(row);
  const clues = cut(runs, (budget >> 1) + 1).map((piece) => clueOf(piece, points, budget));
  return { points: Uint32Array.from(points), budget, clues, rows, isPhrase: spelt(typed).includes(" ") };
}

/** A star that stands alone is a word, and so at least one letter. */
function spelt(typed: string): string {
  const words = foldForSearch(typed.replace(/\p{Default_Ignorable_Code_Point}/gu, "")).match(/[\p{L}\p{N}*?]+/gu);
  if (!words)
    throw new UsageError(`"${typed}" has no letters. Give a word or a phrase, with * for any letters: "*reis*".`);
  if (typed.length > LONGEST_PATTERN) {
    throw new UsageError(`A pattern can have at most ${LONGEST_PATTERN} characters. Search for a part of the passage.`);
  }
  return words
    .map((word) => (/^\*+$/.test(word) ? "?*" : word.replace(/\*+/g, "*").replace(STAR_BY_UNSPACED, "")))
    .join(" ");
}

function budgetFor(letters: number): number {
  return letters < 4 ? 0 : Math.min(255, Math.floor((letters + 2) / 4));
}

/** So many pieces that do not overlap, as long as they can be. A pattern without letters gives an empty one. */
function cut(runs: readonly Run[], count: number): Run[] {
  for (let length = Math.max(...runs.map((run) => run.length)); length > 0; length--) {
    const pieces = runs.flatMap((run) =>
      Array.from({ length: Math.floor(run.length / length) }, (_, at) => run.slice(at * length, (at + 1) * length)),
    );
    if (pieces.length >= count) return pieces.slice(0, count);
  }
  return [[]];
}

function clueOf(piece: Run, points: readonly number[], budget: number): Clue {
  const { bytes, kindOffsets, LONGEST_HIT } = searchKernel();
  const before = points.slice(0, piece[0]?.at ?? 0);
  const letters = before.filter((point) => point !== BLANK && point !== STAR).length;
  return {
    bytes: Uint8Array.from(
      piece,
      ({ byte }) => byte + (budget > 0 && byte < 128 ? bytes[kindOffsets.value + byte] : 0),
    ),
    leastLetters: Math.max(0, letters - (budget >> 1)),
    mostLetters: before.includes(STAR) ? 3 * LONGEST_HIT.value : letters + (budget >> 1),
    mostBlanks: before.filter((point) => point === BLANK).length + budget,
  };
}
