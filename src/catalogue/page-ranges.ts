export type PageSpan = [first: number, last: number];

/** The spans of a stored range, such as "12-40, 55". */
export function pageSpans(range: string | null): PageSpan[] {
  return (range?.split(", ") ?? []).map((span) => {
    const [first, last = first] = span.split("-").map(Number);
    return [first, last];
  });
}

export function pageRangeOf(spans: readonly PageSpan[]): string {
  return spans.map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`)).join(", ");
}
