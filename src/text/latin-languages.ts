import { data } from "franc-all/data.js";

/** franc's distance for a trigram that a language's profile lacks. */
const UNKNOWN_DISTANCE = 300;
const LONGEST_TEXT = 2048;
const LETTER_BITS = 10;
/** Several times as many as the profiles have trigrams. */
const SLOT_BITS = 14;
const SLOTS = 1 << SLOT_BITS;
const NONE = -1;

/**
 * Gives franc's verdict among languages in the Latin script, from franc's profiles. franc looks up every trigram in
 * every language, which takes longer than reading a newspaper page; this looks each up once.
 */
export function latinDetector(codes: readonly string[]): (letters: string) => string {
  const languages = Object.keys(data.Latin).filter((code) => codes.includes(code));
  const keys = new Int32Array(SLOTS).fill(NONE);
  const slotOf = (key: number): number => {
    let slot = Math.imul(key, 0x9e3779b1) >>> (32 - SLOT_BITS);
    while (keys[slot] !== key && keys[slot] !== NONE) slot = (slot + 1) % SLOTS;
    return slot;
  };
  /** For each slot, a language and the trigram's rank in it, then the next language and rank. */
  const ranks: number[][] = Array.from({ length: SLOTS }, () => []);
  for (const [language, code] of languages.entries()) {
    for (const [rank, trigram] of data.Latin[code].split("|").entries()) {
      const key = keyAt(trigram, 0);
      if (key === NONE) continue;
      keys[slotOf(key)] = key;
      ranks[slotOf(key)].push(language, rank);
    }
  }
  const counts = new Int32Array(SLOTS);
  const seen = new Int32Array(SLOTS);
  return (letters) => {
    const text = ` ${letters
      .slice(0, LONGEST_TEXT)
      .replace(/[ ']{2,}|'/g, " ")
      .trim()
      .toLowerCase()} `;
    let distinct = 0;
    for (let at = 0; at + 2 < text.length; at++) {
      const slot = slotOf(keyAt(text, at));
      if (keys[slot] !== NONE && counts[slot]++ === 0) seen[distinct++] = slot;
    }
    const closeness = new Int32Array(languages.length);
    for (const slot of seen.subarray(0, distinct)) {
      const known = ranks[slot];
      for (let at = 0; at < known.length; at += 2) {
        closeness[known[at]] += UNKNOWN_DISTANCE - Math.abs(counts[slot] - known[at + 1] - 1);
      }
      counts[slot] = 0;
    }
    return languages[closeness.indexOf(Math.max(...closeness))];
  };
}

function keyAt(text: string, at: number): number {
  const first = text.charCodeAt(at);
  const second = text.charCodeAt(at + 1);
  const third = text.charCodeAt(at + 2);
  return (first | second | third) >> LETTER_BITS ? NONE : (((first << LETTER_BITS) | second) << LETTER_BITS) | third;
}
