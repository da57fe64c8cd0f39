// Makes a collection of any size with the vocabulary and noise of real OCR, from a folder of real OCR'd books.
// Usage: npx tsx bench/make-collection.ts OCR_FOLDER OUT --books N [--bytes PER_BOOK] [--labels N] [--first N]
// Without --bytes the books have the lengths of the real ones. OUT gets texts/, catalogue.csv and labels.csv.
import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { csvLine } from "../src/formats/table/spreadsheet-text.ts";
import { seededRandom } from "../src/learners/random.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    books: { type: "string" },
    bytes: { type: "string" },
    labels: { type: "string" },
    first: { type: "string" },
  },
});
const [source, out] = positionals;
const [books, bytes, labels, first] = [values.books, values.bytes, values.labels, values.first].map((value) =>
  Number(value ?? 0),
);

const PASSAGE_BYTES = 4000;
/** Each book gets misreadings of its own, so that the vocabulary grows with the collection as real OCR's does. */
const BYTES_PER_MISREADING = 150;
const WANTED_SHARE = 0.03;
const BOOKS_PER_FOLDER = 1000;

const real = readdirSync(source)
  .sort()
  .map((name) => readFileSync(join(source, name)));
const random = seededRandom(first + 1);
const below = (limit: number): number => Math.floor(random() * limit);
const wantedSources = Math.ceil(real.length / 10);

function passage(book: Buffer, length: number): Buffer {
  const start = book.indexOf(" ", below(Math.max(1, book.length - length))) + 1;
  return book.subarray(start, book.lastIndexOf(" ", start + length) + 1);
}

/** Passages mostly of one real book; those of the wanted genre come from the first tenth of the real ones. */
function text(model: Buffer): Buffer {
  const passages: Buffer[] = [];
  for (let length = 0; length < (bytes || model.length); length += passages[passages.length - 1].length) {
    passages.push(passage(random() < 0.6 ? model : real[below(real.length)], PASSAGE_BYTES));
  }
  const whole = Buffer.concat(passages);
  for (let at = below(BYTES_PER_MISREADING); at < whole.length; at += BYTES_PER_MISREADING) {
    if (whole[at] >= 97 && whole[at] <= 122) whole[at] = 97 + below(26);
  }
  return whole;
}

mkdirSync(out, { recursive: true });
const catalogue = join(out, "catalogue.csv");
writeFileSync(catalogue, csvLine(["id", "title", "author", "year", "language", "subjects", "place"]));
const verdicts = [csvLine(["id", "label", "origin"])];
const open = { yes: labels / 2, no: labels / 2 };
for (let number = first; number < first + books; number++) {
  const label = random() < WANTED_SHARE ? "yes" : "no";
  const model = real[label === "yes" ? below(wantedSources) : wantedSources + below(real.length - wantedSources)];
  const id = `Z${String((number * 7919) % 1_000_003).padStart(9, "0")}`;
  const folder = join(out, "texts", String(Math.floor(number / BOOKS_PER_FOLDER)));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${id}.txt`), text(model));
  const words = (length: number): string =>
    passage(model, length)
      .toString()
      .replace(/[^\p{L}]+/gu, " ")
      .trim();
  appendFileSync(
    catalogue,
    csvLine([id, words(220), words(24), 1500 + below(377), "ger", words(40), `Place ${below(300)}`]),
  );
  // As in the travelogue paper: a random sample gives the unwanted books, and a search most of the wanted.
  const origin = open.no > 0 ? "random" : "search";
  if (open[label]-- > 0) verdicts.push(csvLine([id, label, origin]));
}
writeFileSync(join(out, "labels.csv"), verdicts.join(""));
