/** How many of these ascending numbers lie below `limit`. */
export function countBelow(sorted: ArrayLike<number>, limit: number, among: number = sorted.length): number {
  let low = 0;
  let high = among;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The places of the lowest `count` values, lowest first and equal ones in their own order. NaN is left out.
 * On a whole collection this is several times quicker than sorting the places with a comparator.
 */
export function lowestFirst(values: Float64Array, count: number = values.length): number[] {
  const sorted = values.toSorted();
  let size = Math.min(count, values.length);
  while (Number.isNaN(sorted[size - 1])) size--;
  const [order, ties, highest] = [new Array<number>(size), new Uint32Array(size), sorted[size - 1]];
  for (let at = 0; at < values.length; at++) {
    if (!(values[at] <= highest)) continue;
    const first = countBelow(sorted, values[at], size);
    const place = first + ties[first]++;
    if (place < size) order[place] = at;
  }
  return order;
}

export function highestFirst(values: Float64Array, count?: number): number[] {
  const negated = new Float64Array(values.length);
  for (let at = 0; at < values.length; at++) negated[at] = -values[at];
  return lowestFirst(negated, count);
}
