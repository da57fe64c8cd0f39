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
