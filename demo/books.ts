import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { csvText } from "../src/formats/table/spreadsheet-text.ts";
import { type Random, seededRandom } from "../src/learners/random.ts";
import { COMMON_SENTENCES, GENRES, PLACE_PARTS, WORDS } from "./phrases.ts";

export interface SyntheticBook {
  id: string;
  title: string;
  author: string;
  year: number;
  language: string;
  subjects: string;
  genre: keyof typeof GENRES;
  /** Whether it is a travelogue. `partly` is a history with a journey inside. */
  label: "yes" | "partly" | "no";
  text: string;
}

const NOTICE = "A synthetic book, generated for Gleaner's demo. Its places and events are made up.";
const OTHERS = ["history", "sermon", "novel", "husbandry"] as const;
const TRAVEL_EVERY = 6;
const PARTLY_EVERY = 29;

function pick<Entry>(entries: readonly Entry[], random: Random): Entry {
  return entries[Math.floor(random() * entries.length)];
}

function filled(pattern: string, random: Random): string {
  return pattern.replace(/\{(\w+)\}/g, (_, slot: string) =>
    (slot === "place" ? PLACE_PARTS : [WORDS[slot]]).map((parts) => pick(parts, random)).join(""),
  );
}

/** Mostly in the manner of its genre, with strays from the others, as real books have. */
function page(genre: SyntheticBook["genre"], random: Random): string {
  const sentence = (): string => {
    const chance = random();
    const stray = pick(Object.values(GENRES), random).sentences;
    return filled(
      pick(chance < 0.6 ? GENRES[genre].sentences : chance < 0.8 ? COMMON_SENTENCES : stray, random),
      random,
    );
  };
  const paragraph = (): string =>
    Array.from({ length: 5 }, sentence)
      .join(" ")
      .replace(/(.{1,68})(?: |$)/g, "$1\n");
  return Array.from({ length: 3 }, paragraph).join("\n");
}

/** Every sixth book, from the first, is a travelogue. */
function syntheticBooks(count: number, seed = 1): SyntheticBook[] {
  const random = seededRandom(seed);
  return Array.from({ length: count }, (_, at): SyntheticBook => {
    const isPartly = at % TRAVEL_EVERY !== 0 && at % PARTLY_EVERY === PARTLY_EVERY - 1;
    const genre = at % TRAVEL_EVERY === 0 ? "travel" : isPartly ? "history" : pick(OTHERS, random);
    const title = filled(pick(GENRES[genre].titles, random), random);
    const length = 6 + Math.floor(random() * 10);
    const isJourney = (number: number): boolean => isPartly && number > length * 0.5 && number <= length * 0.85;
    const pages = Array.from({ length }, (_page, number) => page(isJourney(number) ? "travel" : genre, random));
    return {
      id: `book-${String(at + 1).padStart(3, "0")}`,
      title,
      author: "Anonymous",
      year: 1640 + Math.floor(random() * 200),
      language: "en",
      // Cataloguers leave many books without a heading, which is why searching is not enough.
      subjects: random() < 0.5 ? GENRES[genre].subject : "",
      genre,
      label: genre === "travel" ? "yes" : isPartly ? "partly" : "no",
      text: [`${title.toUpperCase()}\n\n${NOTICE}\n`, ...pages].join("\f"),
    };
  });
}

/** Writes books/, catalogue.csv, examples.csv (three travelogues) and gold.csv (every book's true label). */
export function writeBooks(
  folder: string,
  { count = 240, seed = 1 }: { count?: number; seed?: number } = {},
): SyntheticBook[] {
  const books = syntheticBooks(count, seed);
  mkdirSync(join(folder, "books"), { recursive: true });
  for (const { id, text } of books) writeFileSync(join(folder, "books", `${id}.txt`), text);
  writeFileSync(
    join(folder, "catalogue.csv"),
    csvText(books, ["id", "title", "author", "year", "language", "subjects"]),
  );
  writeFileSync(
    join(folder, "examples.csv"),
    csvText(books.filter(({ label }) => label === "yes").slice(0, 3), ["id", "label"]),
  );
  writeFileSync(join(folder, "gold.csv"), csvText(books, ["id", "label"]));
  return books;
}
