import { data } from "franc-all/data.js";

/** franc's distance for a trigram that a language's profile lacks. */
const UNKNOWN_DISTANCE = 300;
const LONGEST_TEXT = 2048;
const LETTER_BITS = 10;

/**
 * Gives franc's verdict among languages in the Latin script, from franc's profiles. franc looks up every trigram in
 * every language, which takes longer than reading a newspaper page; this looks each up once.
 */
export function latinDetector(codes: readonly string[]): (letters: string) => string {
  const languages = Object.keys(data.Latin).filter((code) => codes.includes(code));
  const ranks = new Map<number, [language: number, rank: number][]>();
  for (const [language, code] of languages.entries()) {
    for (const [rank, trigram] of data.Latin[code].split("|").entries()) {
      const key = keyAt(trigram, 0);
      if (key >= 0) ranks.get(key)?.push([language, rank]) ?? ranks.set(key, [[language, rank]]);
    }
  }
  return (letters) => {
    const text = ` ${letters.slice(0, LONGEST_TEXT).replace(/[ ']+/g, " ").trim().toLowerCase()} `;
    const counts = new Map<[number, number][], number>();
    for (let at = 0; at + 2 < text.length; at++) {
      const known = ranks.get(keyAt(text, at));
      if (known) counts.set(known, (counts.get(known) ?? 0) + 1);
    }
    const closeness = languages.map(() => 0);
    counts.forEach((count, known) => {
      for (const entry of known) closeness[entry[0]] += UNKNOWN_DISTANCE - Math.abs(count - entry[1] - 1);
    });
    return languages[closeness.indexOf(Math.max(...closeness))];
  };
}

function keyAt(text: string, at: number): number {
  const first = text.charCodeAt(at);
  const second = text.charCodeAt(at + 1);
  const third = text.charCodeAt(at + 2);
  return (first | second | third) >> LETTER_BITS ? -1 : (((first << LETTER_BITS) | second) << LETTER_BITS) | third;
}
