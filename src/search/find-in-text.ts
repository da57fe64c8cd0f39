import { foldForSearch, searchWords } from "../text/wildcards.ts";

/** A stretch of one page. Pages count from 0, and offsets are in UTF-16 units. */
export interface Span {
  page: number;
  start: number;
  end: number;
}

export const MOST_HITS = 5000;
const MOST_QUERY_LETTERS = 100;
/** What may stand between two letters of a word: their marks, and a hyphen at the end of a line. */
const WITHIN_WORD = "\\p{M}*(?:[-⸗¬=\\u00ad] ?\\n|\\u00ad)?";

const literal = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;

/** For each folded spelling, the characters beyond ASCII in which the book prints it. */
function printedForms(pages: readonly string[]): Map<string, string> {
  const forms = new Map<string, string>();
  for (const character of new Set(pages.flatMap((page) => page.match(/[^\0-~]/gu) ?? []))) {
    const folded = foldForSearch(character);
    forms.set(folded, (forms.get(folded) ?? "") + literal(character));
  }
  return forms;
}

function wordExpression(word: string, forms: ReadonlyMap<string, string>): string {
  const letters = [...word];
  // One character may print two letters, as ß and the ligatures do. The second is then read with the first.
  const pairAt = (at: number): string => forms.get(letters[at] + letters[at + 1]) ?? "";
  return letters
    .map((letter, at) => {
      const printed = `[${literal(letter)}${forms.get(letter) ?? ""}${pairAt(at)}]${WITHIN_WORD}`;
      return pairAt(at - 1) ? `(?:${printed}|(?<=[${pairAt(at - 1)}]${WITHIN_WORD}))` : printed;
    })
    .join("");
}

/** Where `query` occurs, whatever the case, accents and old letter forms, and across the ends of lines. */
export function findInText(pages: readonly string[], query: string): Span[] {
  const words = searchWords(query.slice(0, MOST_QUERY_LETTERS));
  if (words.length === 0) return [];
  const forms = printedForms(pages);
  const expression = new RegExp(words.map((word) => wordExpression(word, forms)).join("[^\\p{L}\\p{N}]{1,8}"), "giu");
  const hits: Span[] = [];
  for (const [page, text] of pages.entries()) {
    for (const hit of text.matchAll(expression)) {
      if (hits.push({ page, start: hit.index, end: hit.index + hit[0].length }) === MOST_HITS) return hits;
    }
  }
  return hits;
}
