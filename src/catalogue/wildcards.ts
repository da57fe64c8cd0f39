/** Text as searches compare it: without case, accents or the letter forms of old print. */
export function foldForSearch(text: string): string {
  const lower = text.toLowerCase();
  if (!/[^ -~]/.test(lower)) return lower;
  return lower.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("ß", "ss").replaceAll("ꝛ", "r").replace(/\s+/g, " ");
}

/** The source of a regular expression for folded text, in which `*` is any run of characters and `?` is one. */
function wildcardExpression(pattern: string): string {
  const [first, ...rest] = foldForSearch(pattern.trim())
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
  const expressions = patterns.map((pattern) => new RegExp(`^${wildcardExpression(pattern)}$`, "su"));
  return (folded) => expressions.some((expression) => expression.test(folded));
}

/** A catalogue repeats its words and values, so each is worked on once. */
export function remembering<Result>(compute: (text: string) => Result): (text: string) => Result {
  const known = new Map<string, Result>();
  return (text) => {
    if (!known.has(text)) known.set(text, compute(text));
    return known.get(text) as Result;
  };
}
