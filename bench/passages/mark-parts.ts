// Turns TEI books into plain texts, with a table of the parts that their editors marked.
// Usage: npx tsx bench/passages/mark-parts.ts TEI_FOLDER OUT [--books N] [--skip N] [--bytes MOST_PER_FILE] [--mixed]
// OUT gets texts/, catalogue.csv and parts.csv. Prose is wrapped to a measure that differs by book. With --mixed, every
// second book has a paragraph to a line instead, every third has blank lines, and books that are mostly verse,
// letters or dialogue are taken too.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { crc32 } from "node:zlib";
import { csvLine } from "../../src/formats/table/spreadsheet-text.ts";
import { type Element, parseXml } from "../../src/formats/xml/tree.ts";

const GENRE_OF_DIVISION: Record<string, string> = {
  letter: "letter",
  dedication: "dedication",
  "publisher's advertisement": "advertisement",
  "publisher's advertisements": "advertisement",
  recipe: "recipe",
  preface: "preface",
  "table of contents": "contents",
  errata: "errata",
  "dramatis personae": "cast",
  prologue: "prologue",
  epilogue: "prologue",
  index: "index",
};
const GENRE_OF_ELEMENT: Record<string, string> = { l: "verse", letter: "letter", sp: "dialogue", table: "table" };
const UNPRINTED = /^(?:teiheader|temphead|header|idg|note|figdesc|standoff)$/;
const LINE = /^(?:l|lb|item|row|speaker|castitem|signed|salute|dateline)$/;
const PARAGRAPH = /^(?:p|lg|head|div\d?|sp|list|table|opener|closer|trailer|epigraph|argument|byline|letter)$/;
const LEAST_LINES = 4;

interface Line {
  text: string;
  genres: string[];
}

function pagesOf(root: Element, measure: number, hasBlankLines: boolean): Line[][] {
  const pages: Line[][] = [[]];
  let open: Line = { text: "", genres: [] };
  const endLine = (): void => {
    const text = open.text.replace(/[∣¦]/g, "").replace(/\s+/g, " ").trim();
    const width = open.genres.includes("verse") ? 1000 : measure;
    for (const line of text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, "g")) ?? []) {
      pages[pages.length - 1].push({ text: line, genres: open.genres });
    }
    open = { text: "", genres: [] };
  };
  const visit = (node: Element | string, outer: string[]): void => {
    if (typeof node === "string") {
      if (open.text.trim() === "") open.genres = outer;
      open.text += node;
      return;
    }
    const { name, attributes } = node;
    if (UNPRINTED.test(name)) return;
    if (name === "gap") open.text += /^•+$/.test(attributes.disp ?? "") ? attributes.disp : " ";
    if (name === "cell") open.text += " ";
    if (name === "pb" && !outer.includes("verse")) {
      endLine();
      if (pages[pages.length - 1].length > 0) pages.push([]);
    }
    const genre = /^div/.test(name) ? GENRE_OF_DIVISION[attributes.type] : GENRE_OF_ELEMENT[name];
    const boundary = (): void => {
      if (LINE.test(name) || PARAGRAPH.test(name)) endLine();
      const page = pages[pages.length - 1];
      if (hasBlankLines && PARAGRAPH.test(name) && page.at(-1)?.text) page.push({ text: "", genres: [] });
    };
    boundary();
    for (const inner of node.content) visit(inner, genre ? [...outer, genre] : outer);
    boundary();
  };
  visit(root, []);
  endLine();
  return pages;
}

/** Each run of lines of one genre on a page. Blank lines do not end it. */
function* partsOn(page: readonly Line[]): Generator<[genre: string, label: string, first: number, last: number]> {
  for (const genre of new Set(page.flatMap(({ genres }) => genres))) {
    let run: number[] = [];
    for (const [at, line] of [...page, { text: "end", genres: [] as string[] }].entries()) {
      if (line.genres.includes(genre)) run.push(at + 1);
      else if (line.text && run.length > 0) {
        yield [genre, run.length < LEAST_LINES ? "doubtful" : "yes", run[0], run[run.length - 1]];
        run = [];
      }
    }
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    books: { type: "string" },
    skip: { type: "string" },
    bytes: { type: "string" },
    mixed: { type: "boolean" },
  },
});
const [source, out] = positionals;
const names = readdirSync(source)
  .filter((name) => name.endsWith(".xml") && statSync(join(source, name)).size <= Number(values.bytes ?? Infinity))
  .sort((one, other) => crc32(one) - crc32(other))
  .slice(Number(values.skip ?? 0))
  .slice(0, Number(values.books ?? Infinity));
mkdirSync(join(out, "texts"), { recursive: true });
const parts = [csvLine(["id", "genre", "label", "page", "first_line", "last_line"])];
const catalogue = [csvLine(["id"])];
for (const [at, name] of names.entries()) {
  const id = basename(name, ".xml");
  const root = await parseXml([readFileSync(join(source, name))], { lowerCase: true }).catch(() => undefined);
  if (!root) continue;
  const measure = values.mixed && at % 2 === 1 ? 100_000 : 40 + (crc32(id) % 40);
  const pages = pagesOf(root, measure, !!values.mixed && at % 3 === 0);
  const lines = pages.flat();
  const shareOf = (genre: string): number => lines.filter(({ genres }) => genres.includes(genre)).length / lines.length;
  if (!values.mixed && ["verse", "letter", "dialogue"].some((genre) => shareOf(genre) > 0.4)) continue;
  const texts = pages.map((page) => page.map(({ text }) => `${text}\n`).join(""));
  writeFileSync(join(out, "texts", `${id}.txt`), texts.join("\f"));
  catalogue.push(csvLine([id]));
  for (const [index, page] of pages.entries()) {
    for (const [genre, label, first, last] of partsOn(page))
      parts.push(csvLine([id, genre, label, index + 1, first, last]));
  }
}
writeFileSync(join(out, "parts.csv"), parts.join(""));
writeFileSync(join(out, "catalogue.csv"), catalogue.join(""));
