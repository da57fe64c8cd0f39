/** Text as searches compare it: without case, accents or the letter forms of old print. */
export function foldForSearch(text: string): string {
  const lower = text.toLowerCase();
  if (!/[^ -~]/.test(lower)) return lower;
  return lower.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("ß", "ss").replaceAll("ꝛ", "r").replace(/\s+/g, " ");
}

/** The source of a regular expression for folded text, in which `*` is any run of `character` and `?` is one. */
export function wildcardExpression(pattern: string, character: string): string {
  const [first, ...rest] = foldForSearch(pattern.trim())
    .replace(/[\\^$.+()[\]{}|/]/g, "\\$&")
    .replaceAll("?", character)
    .split(/\*+/);
  const last = rest.pop();
  // Each inner part is taken where it first occurs and never given back, so that many stars cannot take forever.
  const inner = rest.map((part, at) => `(?=(${character}*?${part}))(?:\\${at + 1})`);
  return last === undefined ? first : `${first}${inner.join("")}${character}*${last}`;
}
