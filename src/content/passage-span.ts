/** A stretch of an item's text. Pages count from 1, and the offsets are into the first and the last page's text. */
export interface PassageSpan {
  firstPage: number;
  start: number;
  lastPage: number;
  end: number;
}

/** Whether the first starts before the second ends. */
function startsBefore(one: PassageSpan, other: PassageSpan): boolean {
  return one.firstPage < other.lastPage || (one.firstPage === other.lastPage && one.start < other.end);
}

export function overlaps(one: PassageSpan, other: PassageSpan): boolean {
  return startsBefore(one, other) && startsBefore(other, one);
}
