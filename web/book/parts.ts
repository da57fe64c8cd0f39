import type { Place } from "../../src/review/excerpts.ts";

/** Some pages that are fetched and shown together. They count from 1. */
export interface Part {
  first: number;
  count: number;
}

/** Either makes a part taller than a screen. */
const FULL = { pages: 10, bytes: 12_000 };

/** `starts` has the byte at which each page starts, and last the text's length. */
export function partsOf(starts: readonly number[]): Part[] {
  const parts: Part[] = [];
  for (let page = 1; page < starts.length; page++) {
    const last = parts.at(-1);
    if (last && last.count < FULL.pages && starts[page - 1] - starts[last.first - 1] < FULL.bytes) last.count++;
    else parts.push({ first: page, count: 1 });
  }
  return parts;
}

/** How far along the book a place lies, from 0 to 1. A character is taken for a byte, which is near enough. */
export function alongOf(starts: readonly number[], { page, start }: Omit<Place, "along">): number {
  return Math.min(starts[page] + start, starts[page + 1]) / (starts.at(-1) || 1);
}

/** A place on page -1 is known only by how far along it is. One past the book's end goes to its last page. */
export function settledPlace(starts: readonly number[], place: Place): Place {
  const last = starts.length - 2;
  if (place.page >= 0) {
    const settled = { ...place, page: Math.min(place.page, last) };
    return { ...settled, along: place.along || alongOf(starts, settled) };
  }
  const byte = place.along * (starts.at(-1) as number);
  const page = Math.max(
    0,
    Math.min(
      last,
      starts.findLastIndex((start) => start <= byte),
    ),
  );
  return { page, start: Math.max(0, Math.floor(byte - starts[page])), along: place.along };
}
