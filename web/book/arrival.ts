import type { Params } from "../frame/route.tsx";
import type { Arrival } from "./book-search.ts";
import type { ReaderPosition } from "./reader.tsx";

/** What an address needs for the book to open at a hit. */
export function paramsOfArrival({ typed, fuzzy, hit }: Arrival): Params {
  return { find: typed, fuzzy: fuzzy ? "yes" : undefined, at: `${hit.page}-${hit.start}-${hit.end}` };
}

/** Where the reader opens, if the address names a hit. */
export function positionIn({ find, fuzzy, at }: Params): ReaderPosition | undefined {
  const [page, start, end] =
    /^([1-9]\d*)-(\d+)-(\d+)$/
      .exec(at ?? "")
      ?.slice(1)
      .map(Number) ?? [];
  if (!page || !find) return undefined;
  const arrival = { typed: find, fuzzy: Boolean(fuzzy), hit: { page, start, end } };
  return { at: { page: page - 1, start, along: 0 }, isSearching: false, arrival };
}
