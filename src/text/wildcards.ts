/** Text as searches compare it: without case, accents or the letter forms of old print. */
export function foldForSearch(text: string): string {
  const lower = text.toLowerCase();
  if (!/[^ -~]/.test(lower)) return lower;
  return lower.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("ß", "ss").replaceAll("ꝛ", "r").replace(/\s+/g, " ");
}

export function searchWords(text: string): string[] {
  return foldForSearch(text).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The longest stretch of a pattern that has no wildcard. Whatever matches the pattern holds it. */
export function longestPart(pattern: string): string {
  return pattern.split(/[*?]/).sort((one, other) => other.length - one.length)[0];
}

/** The source of a regular expression for folded text, in which `*` is any run of characters and `?` is one. */
function wildcardExpression(pattern: string): string {
  const [first, ...rest] = pattern
    .replace(/[\\^$.+()[\]{}|/]/g, "\\$&")
    .replaceAll("?", ".")
    .split(/\*+/);
  const last = rest.pop();
  // Each inner part is taken where it first occurs and never given back, so that many stars cannot take forever.
  const inner = rest.map((part, at) => `(?=(.*?${part}))(?:\\${at + 1})`);
  return last === undefined ? first : `${first}${inner.join("")}.*${last}`;
}

/** Whether a folded text matches any of `patterns` from end to end. */
export function wordTest(patterns: readonly string[]): (folded: string) => boolean {
  const tests = patterns.map((typed): ((folded: string) => boolean) => {
    const pattern = foldForSearch(typed.trim());
    const clue = longestPart(pattern);
    if (pattern === `*${clue}*`) return (folded) => folded.includes(clue);
    const whole = new RegExp(`^${wildcardExpression(pattern)}$`, "su");
    return (folded) => folded.includes(clue) && whole.test(folded);
  });
  return (folded) => tests.some((fits) => fits(folded));
}
