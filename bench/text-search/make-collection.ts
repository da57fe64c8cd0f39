// Makes a large collection from real corpora, each a folder with texts/ and catalogue.csv.
// Usage: npx tsx bench/text-search/make-collection.ts OUT GIGABYTES CORPUS...
// Every book is there once as it is, and then again until the size is reached, each copy with misreadings of its own in
// 1 to 8% of its letters. Exact copies would add no new words, which flatters an index; these add more than real books do.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import Papa from "papaparse";
import { csvText } from "../../src/formats/table/spreadsheet-text.ts";
import { type Random, seededRandom } from "../../src/learners/random.ts";

const [out, gigabytes, ...corpora] = process.argv.slice(2);
const COLUMNS = ["id", "title", "author", "year", "language", "subjects", "corpus", "copy"];
const LETTERS = "abcdefghiklmnoprstuvw.,' ";

type Row = Record<string, string | number>;

function misread(text: Buffer, random: Random): Buffer {
  const rate = 0.01 + 0.07 * random();
  const copy = Buffer.from(text);
  for (let at = 0; at < copy.length; at += 1 + Math.floor(Math.log(1 - random()) / Math.log(1 - rate))) {
    if (copy[at] >= 97 && copy[at] <= 122) copy[at] = LETTERS.charCodeAt(Math.floor(LETTERS.length * random()));
  }
  return copy;
}

const books = corpora.flatMap((corpus) =>
  Papa.parse<Row>(readFileSync(join(corpus, "catalogue.csv"), "utf8"), { header: true, skipEmptyLines: true }).data.map(
    (row) => ({ row, corpus: basename(corpus), path: join(corpus, "texts", `${row.id}.txt`) }),
  ),
);
mkdirSync(join(out, "texts"), { recursive: true });
const random = seededRandom(1);
const rows: Row[] = [];
let bytes = 0;
for (let at = 0; bytes < Number(gigabytes) * 1e9; at++) {
  const { row, corpus, path } = books[at % books.length];
  const copy = Math.floor(at / books.length);
  const id = `${copy}-${corpus}-${row.id}`;
  const text = readFileSync(path);
  writeFileSync(join(out, "texts", `${id}.txt`), copy === 0 ? text : misread(text, random));
  rows.push({ ...row, id, corpus, copy });
  bytes += text.length;
}
writeFileSync(join(out, "catalogue.csv"), csvText(rows, COLUMNS));
console.log(`${rows.length} books, ${bytes} bytes`);
