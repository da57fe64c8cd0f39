// How well the built-in model finds verse in a corpus with parts.csv: F1 by page and by line.
// Usage: npx tsx bench/passages/verse.ts CORPUS... [--threshold SCORE] [--show N]
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import Papa from "papaparse";
import { findPoems } from "../../src/tasks/poems/find-poems.ts";

type Lines = { id: string; page: number | string; first_line?: number | string; last_line?: number | string };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { threshold: { type: "string" }, show: { type: "string" } },
});
const pageOf = ({ id, page }: Lines): string => `${id} ${page}`;
const linesOf = (row: Lines): string[] =>
  Array.from(
    { length: Number(row.last_line) - Number(row.first_line) + 1 },
    (_, at) => `${pageOf(row)} ${Number(row.first_line) + at}`,
  );

function figures(found: string[], wanted: string[], doubtful: string[]): string {
  const sure = new Set(wanted);
  const unsure = new Set(doubtful);
  const counted = new Set(found.filter((one) => sure.has(one) || !unsure.has(one)));
  const hits = [...counted].filter((one) => sure.has(one)).length;
  const shares = [hits / counted.size, hits / sure.size, (2 * hits) / (counted.size + sure.size)];
  return ["precision", "recall", "F1"].map((name, at) => `${name} ${shares[at].toFixed(3)}`).join(", ");
}

for (const corpus of positionals) {
  const table = join(corpus, "parts.csv");
  const parts = existsSync(table)
    ? Papa.parse<Lines & Record<string, string>>(readFileSync(table, "utf8"), { header: true }).data
    : [];
  const verse = parts.filter(({ genre }) => genre === "verse");
  const wanted = verse.filter(({ label }) => label === "yes");
  const threshold = values.threshold === undefined ? undefined : Number(values.threshold);
  const { rows, pages, pagesWithVerse } = await findPoems([join(corpus, "texts")], { threshold });
  const poems = rows.filter(({ poem }) => poem === "yes");
  console.log(`${corpus}: verse on ${pagesWithVerse} of ${pages} pages`);
  if (verse.length > 0) {
    console.log("  pages:", figures(poems.map(pageOf), wanted.map(pageOf), verse.map(pageOf)));
    console.log("  lines:", figures(poems.flatMap(linesOf), wanted.flatMap(linesOf), verse.flatMap(linesOf)));
  }
  const found = new Set(poems.map(pageOf));
  const missed = wanted.filter((part) => !found.has(pageOf(part)));
  for (const { id, page, first_line, last_line } of missed.slice(0, Number(values.show ?? 0))) {
    const lines = readFileSync(join(corpus, "texts", `${id}.txt`), "utf8")
      .split("\f")
      [Number(page) - 1].split("\n");
    console.log(
      `--- missed: ${id} ${page}\n${lines
        .slice(Number(first_line) - 1, Number(last_line))
        .join("\n")
        .slice(0, 240)}`,
    );
  }
  const marked = new Set(verse.map(pageOf));
  const others = poems.filter((poem) => !marked.has(pageOf(poem)));
  const every = Math.ceil(others.length / Number(values.show ?? 0));
  for (const poem of others.filter((_, at) => at % every === every - 1)) {
    console.log(`--- not marked: ${pageOf(poem)}, ${poem.score.toFixed(2)}\n${poem.text?.slice(0, 240)}`);
  }
}
