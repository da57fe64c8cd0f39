/** Kinds of text file that would otherwise be taken for a book, by how they begin. */
const KINDS: [what: string, start: RegExp][] = [
  ["LaTeX; save it as plain text or PDF", /^(?:%.*\r?\n\s*){0,30}\\(?:documentclass|documentstyle|begin\{document\})/],
  ["PostScript; save it as PDF", /^%!PS/],
  [
    "RDF in Turtle or N-Triples; export the records as CSV, MARCXML or RIS",
    /^(?:@(?:prefix|base) |PREFIX \w*: ?<|<https?:[^\s>]+> <https?:)/,
  ],
  [
    "a database's dump; export its table as CSV",
    /^(?:-- .*\b(?:SQL|dump)\b|(?:CREATE TABLE|INSERT INTO|BEGIN TRANSACTION|PRAGMA) ?[\w"`;])/,
  ],
  ["JSON, but holds no rows, records or texts", /^(?:\[\s*(?:"[^"\n]*"\s*,\s*"|\[\s*["\d[{])|(?:\[\s*\]|\{\s*\})\s*$)/],
  ["a web archive; unpack the files that it holds", /^WARC\/1/],
  ["a list of word counts", /^(?:[^\t\n]{1,80}\t\d+\r?\n){20}/],
  ["a list of checksums", /^[\da-f]{32,128}[ \t]+\*?\S+[^\n]*(?:\n[\da-f]{32,128}[ \t]|\s*$)/],
  ["a list of words with their analysis; give the plain text", /^(?:#.*\r?\n){0,20}1\t\S+\t\S+\t[A-Z_]+\t/],
  [
    "a list of library records in a form that Gleaner does not read; export them as MARC 21, MARCXML or CSV",
    /^(?:\d{9} (?:FMT|LDR|001) +L |(?:LDR|LEADER|000)[ \t:]+[\d*]{5}[a-z]{2}|\d{5}[a-z]{2}[a-z ].{12}450.\r?\n00\d |### \d{5}|00[1-3][@A-Z] ?[$\p{Cc}])/u,
  ],
  [
    "a list of references in YAML; export them as CSL-JSON, BibTeX or RIS",
    /^(?:---\s+)?(?:- id: |(?:nocite:.*\s+)?references:\s+- [\w-]+:)/,
  ],
];
const FEWEST_RECORDS = 2;

/** What a text is instead of a book, if it is markup or a list. */
export function otherThanBook(start: string): string | undefined {
  const known = KINDS.find(([, pattern]) => pattern.test(start))?.[0];
  if (known) return known;
  const count = (label: RegExp): number => start.match(label)?.length ?? 0;
  const titles = count(/^(?:Title|Titel|Titre|TI) ?[:-][ \t]/gm);
  const authors = count(/^(?:Authors?|Author\(s\)|Autor|Verfasser|Auteur|AU) ?[:-][ \t]/gm);
  // Some Project Gutenberg texts repeat their header, or open with a list of other titles.
  const isList =
    Math.min(titles, authors) >= FEWEST_RECORDS && !start.includes("Project Gutenberg") && isMostlyLabelled(start);
  return isList
    ? "a list of references in a form that Gleaner does not read; export them as RIS, BibTeX or CSV"
    : undefined;
}

function isMostlyLabelled(start: string): boolean {
  const lines = start.split("\n").filter((line) => /^\S/.test(line));
  return lines.filter((line) => /^[\p{L}\d/() ]{2,30}[:-][ \t]/u.test(line)).length > lines.length / 2;
}
