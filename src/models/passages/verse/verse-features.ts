import type { TextLine } from "../../../text/text-line.ts";
import { isFull, sharedEnding } from "../../../text/text-line.ts";

export const TEXT_LINE_FEATURES = 40;

/** What the network sees of each line. It is told no word, so it serves any language that has capitals. */
export function textLineFeatures(lines: readonly TextLine[], width: number): Float32Array {
  const features = new Float32Array(lines.length * TEXT_LINE_FEATURES);
  for (const [at, line] of lines.entries()) {
    const { length, first, last } = line;
    const [before, second, third] = [1, 2, 3].map((back) => (at >= back ? lines[at - back] : undefined));
    const change = (other: TextLine | undefined): number =>
      other ? Math.min(Math.abs(length - other.length) / 16, 2) : 0;
    const rhyme = (other: TextLine | undefined): number => Math.min(sharedEnding(line, other), 2) ** 2 / 4;
    const start = at * TEXT_LINE_FEATURES;
    features.set(
      [
        1,
        Math.min(length / width, 1.6),
        Math.min(length, 100) / 40 - 1,
        Number(length < 14),
        width / 32 - 2,
        (3 * line.capitals) / length,
        Math.min(line.digits, 4) / 2,
        (4 * (length - line.letters - line.words)) / length,
        Math.min(line.commas, 4) / 2,
        Math.min(line.stops, 4) / 2,
        Math.min(line.colons, 2),
        Math.min(line.exclamations, 2),
        Math.min(line.apostrophes, 2),
        Math.min(line.words, 20) / 8 - 1,
        line.capitalisedWords / Math.max(line.words, 1),
        Math.min(line.letters / Math.max(line.words, 1), 9) / 2 - 2,
        Number(line.startsInCapitals),
        Number(line.startsWithQuote),
        Number(line.indent > 0),
        Number(line.isAfterBlank),
        Number(line.goesOn),
        Number(line.isContinuation),
        Number(isFull(line, lines[at + 1], width)),
        rhyme(before),
        rhyme(second),
        rhyme(third),
        change(before),
        change(second),
        Math.min(line.firstWordLength, 9) / 4 - 1,
      ],
      start,
    );
    features[start + 29 + first] = 1;
    features[start + 33 + last] = 1;
  }
  return features;
}
