// Titles and subjects as numbers, each of which is a word's place in one long list of words. A search marks the words
// that match and sweeps the numbers once, which takes the same time however many words its wildcards stand for.

import { oncePerKey } from "../basics/collections.ts";
import type { Derived } from "../cache/derived.ts";
import { BLOCK, currentCache, inBlocks } from "../cache/derived.ts";
import { memo } from "../cache/memo.ts";
import type { Item } from "../catalogue/items.ts";
import { latestRevision } from "../project/change-log.ts";
import type { Database } from "../project/database.ts";
import type { Project } from "../project/project.ts";
import { longestPart, searchWords, wordTest } from "../text/wildcards.ts";

/** The list starts with two line ends, so that no word has these places. */
const END_OF_ITEM = 0;
const END_OF_TITLE = 1;
const IS_HIT = 1;
const BEGINS_PHRASE = 2;

export const SEARCH_INDEX: Derived = {
  name: "search",
  version: 4,
  schema: `CREATE TABLE word_lists (words TEXT NOT NULL); INSERT INTO word_lists (words) VALUES (char(10, 10));
    CREATE TABLE blocks (block INTEGER PRIMARY KEY, places BLOB NOT NULL)`,
  update: inBlocks(blockWriter),
};

/** Every word that was ever indexed, each followed by a line end. */
function wordList(index: Database): string {
  return index.value<string>("SELECT group_concat(words, '' ORDER BY rowid) FROM word_lists") as string;
}

function blockWriter(project: Project, index: Database): (block: number, keys: number[]) => void {
  const places = new Map<string, number>();
  let length = 0;
  for (const word of wordList(index).split("\n").slice(0, -1)) {
    places.set(word, length);
    length += word.length + 1;
  }
  return (block, keys) => {
    const rows = project.database.lookUp<Pick<Item, "title" | "subjects"> & { key: number }>(
      keys,
      "items ON items.key = wanted.value",
      { key: "items.key", title: "title", subjects: "subjects" },
    );
    const items = new Map(rows.map((row) => [row.key, row]));
    const numbers = [] as number[];
    const added = [] as string[];
    const write = (text: string | null | undefined, end: number): void => {
      for (const word of searchWords(text ?? "")) {
        const known = places.get(word);
        numbers.push(known ?? length);
        if (known !== undefined) continue;
        places.set(word, length);
        added.push(`${word}\n`);
        length += word.length + 1;
      }
      numbers.push(end);
    };
    for (const key of keys) {
      write(items.get(key)?.title, END_OF_TITLE);
      write(items.get(key)?.subjects, END_OF_ITEM);
    }
    index.run("INSERT INTO word_lists (words) VALUES (?)", added.join(""));
    index.run(
      "INSERT INTO blocks (block, places) VALUES (?, ?)",
      block,
      new Uint8Array(new Uint32Array(numbers).buffer),
    );
  };
}

/** For each word's place in the list, whether it is a hit by itself and whether it may begin a longer phrase. */
function markWords(list: string, phrases: readonly string[][]): Uint8Array {
  const marks = new Uint8Array(list.length);
  const [isHit, begins] = [true, false].map((isAlone) =>
    wordTest(phrases.filter((words) => (words.length === 1) === isAlone).map(([first]) => first)),
  );
  const clue = new RegExp(phrases.map(([first]) => longestPart(first) || ".").join("|"), "g");
  while (clue.test(list)) {
    const start = list.lastIndexOf("\n", clue.lastIndex - 1) + 1;
    clue.lastIndex = list.indexOf("\n", start);
    const word = list.slice(start, clue.lastIndex);
    marks[start] = isHit(word) ? IS_HIT : begins(word) ? BEGINS_PHRASE : 0;
  }
  return marks;
}

interface Loaded {
  blocks: { block: number; places: Uint8Array }[];
  list: string;
}

/** Reading the index is half of a search, so it is kept for the next. */
function load(project: Project): Loaded {
  const { kept, keep } = memo<Loaded>(project, ["search index"], latestRevision(project), "memory");
  const index = currentCache(project, SEARCH_INDEX);
  // The list only grows, so when it is read last it has every word that the blocks name.
  return kept ?? keep({ blocks: index.all("SELECT * FROM blocks ORDER BY block"), list: wordList(index) });
}

/** The keys of the items that have any of `phrases`, ascending. Each is one folded pattern, or several in a row. */
export function itemsWith(project: Project, phrases: readonly string[][]): number[] {
  if (phrases.length === 0) return [];
  const { blocks, list } = load(project);
  const marks = markWords(list, phrases);
  const longer = phrases.filter(({ length }) => length > 1).map((words) => words.map((word) => placeTest(list, word)));
  const hits = blocks.map(({ block, places }) => sweep(new Uint32Array(places.buffer), block * BLOCK, marks, longer));
  return ([] as number[]).concat(...hits);
}

type PlaceTest = (place: number) => boolean;

function placeTest(list: string, pattern: string): PlaceTest {
  const fits = wordTest([pattern]);
  return oncePerKey((place: number) => place > END_OF_TITLE && fits(list.slice(place, list.indexOf("\n", place))));
}

function sweep(places: Uint32Array, firstItem: number, marks: Uint8Array, phrases: PlaceTest[][]): number[] {
  const hits: number[] = [];
  for (let at = 0, item = firstItem, isFound = false; at < places.length; at++) {
    const place = places[at];
    if (place === END_OF_ITEM) {
      if (isFound) hits.push(item);
      item++;
      isFound = false;
    } else if (!isFound && marks[place] > 0) isFound = marks[place] === IS_HIT || hasPhrase(places, at, phrases);
  }
  return hits;
}

function hasPhrase(places: Uint32Array, at: number, phrases: PlaceTest[][]): boolean {
  return phrases.some((words) => words.every((fits, next) => fits(places[at + next])));
}
