/** A line with more separators or more readings than these is not worth guessing at. */
const MOST_PIECES = 400;
const MOST_STEPS = 5000;
const WELL_FORMED = /^(?:"[^"]*(?:""[^"]*)*"|[^"]*)$/;

/**
 * The cells of a line whose quotation marks break the rules, if one way of cutting it into `width` cells has fewer
 * faulty cells than every other.
 */
export function certainCells(line: string, separator: string, width: number): string[] | undefined {
  const pieces = line.split(separator);
  if (pieces.length < width || pieces.length > MOST_PIECES || line.length > 100_000) return undefined;
  const ends = pieces.flatMap((piece, at) => (piece.trimEnd().endsWith('"') ? at : []));
  let best: string[][] = [];
  let fewest = Number.POSITIVE_INFINITY;
  let steps = 0;
  const cells: string[] = [];
  const extend = (at: number, faults: number): void => {
    if (faults > fewest || ++steps > MOST_STEPS) return;
    if (at === pieces.length) {
      best = faults < fewest ? [[...cells]] : [...best, [...cells]];
      fewest = faults;
      return;
    }
    const spare = pieces.length - at - (width - cells.length);
    // Only a cell in quotation marks can hold separators.
    const lasts = pieces[at][0] === '"' ? ends.filter((end) => end > at && end <= at + spare) : [];
    for (const last of [at, ...lasts]) {
      if (cells.length === width - 1 && last !== pieces.length - 1) continue;
      const cell = pieces.slice(at, last + 1).join(separator);
      cells.push(cell);
      extend(last + 1, faults + Number(!WELL_FORMED.test(cell.trimEnd())));
      cells.pop();
    }
  };
  extend(0, 0);
  return best.length === 1 && steps <= MOST_STEPS ? best[0].map(withoutQuotes) : undefined;
}

function withoutQuotes(given: string): string {
  const cell = given.trimEnd();
  if (cell.length < 2 || cell[0] !== '"' || !cell.endsWith('"')) return cell;
  const inner = cell.slice(1, -1);
  if (WELL_FORMED.test(cell)) return inner.replaceAll('""', '"');
  // In `"Swift" and "Gull"` the first mark closes a quotation, so the outer two belong to the text.
  return /^[^"]*[^\s"([\\:]"[\s,]/.test(inner) ? cell : inner.replaceAll('\\"', '"');
}
