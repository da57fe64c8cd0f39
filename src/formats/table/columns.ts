import { groupBy } from "../../basics/collections.ts";

/** For each meaning, the headings that carry it, best first, as `plainHeading` gives them. */
export type Vocabulary<Meaning extends string> = Record<Meaning, readonly string[]>;

export function plainHeading(heading: string): string {
  return heading
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** "Verfasser ; GND-ID", "Year (first edition)" and "dc:title" go by their main part. */
function mainPart(heading: string): string {
  return plainHeading(heading.replace(/^\s*(dc|dcterms)[:._]/i, "").split(/[;(/[]/)[0]);
}

/** For each meaning, the columns that have it, best first. */
export function recogniseColumns<Meaning extends string>(
  headings: readonly string[],
  vocabulary: Vocabulary<Meaning>,
): Record<Meaning, number[]> {
  const spellings = [plainHeading, mainPart].map((spell) => groupBy([...headings.keys()], (at) => spell(headings[at])));
  const columnsOf = (names: readonly string[]): number[] => [
    ...new Set(names.flatMap((name) => spellings.flatMap((columns) => columns.get(name) ?? []))),
  ];
  const meanings = Object.entries<readonly string[]>(vocabulary);
  return Object.fromEntries(meanings.map(([meaning, names]) => [meaning, columnsOf(names)])) as Record<
    Meaning,
    number[]
  >;
}

/** How many of a row's cells are known headings, which tells a header from a title or a data row. */
export function countKnownHeadings(cells: readonly string[], known: ReadonlySet<string>): number {
  const short = cells.filter((cell) => cell.length < 200);
  return new Set(short.filter((cell) => known.has(plainHeading(cell)) || known.has(mainPart(cell)))).size;
}
