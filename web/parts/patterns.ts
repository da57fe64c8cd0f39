/** Patterns are typed with blanks or commas between them, and a phrase in quotes. */
export function splitPatterns(typed: string): string[] {
  return (typed.match(/["“„][^"“”]+["“”]|[^\s,;"“”„]+/g) ?? []).map((pattern) => pattern.replace(/["“”„]/g, ""));
}

export function joinPatterns(patterns: readonly string[]): string {
  return patterns.map((pattern) => (/[\s,;]/.test(pattern) ? `"${pattern}"` : pattern)).join(" ");
}
