import type { Database } from "../project/database.ts";
import type { Project } from "../project/project.ts";
import { latestRevision } from "./revision.ts";
import { foldForSearch, wordTest } from "./wildcards.ts";

/** `word_lists` has the vocabulary again, a word to a line: scanning that is ten times quicker than scanning rows. */
const SCHEMA = `
CREATE VIRTUAL TABLE entries USING fts5(words, content = '', contentless_delete = 1, tokenize = 'ascii');
CREATE TABLE vocabulary (word TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE word_lists (words TEXT NOT NULL);
CREATE TABLE complete (revision INTEGER NOT NULL);`;

const ITEMS_PER_STEP = 5000;

export function searchWords(text: string): string[] {
  return foldForSearch(text).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The index of the words in titles and subjects, brought up to date. */
export function searchIndex(project: Project): Database {
  const index = project.cache("search", 2, SCHEMA);
  const latest = latestRevision(project);
  const indexed = (): number => index.value<number>("SELECT revision FROM complete") ?? -1;
  if (indexed() === latest) return index;
  index.transaction(() => {
    // A project restored from a backup is older than its cache.
    if (indexed() > latest) index.exec("INSERT INTO entries (entries) VALUES ('delete-all'); DELETE FROM complete");
    const changed = project.database.gather<number>(
      "key",
      "(SELECT key FROM items WHERE revision > ?) ORDER BY key",
      indexed(),
    );
    for (let start = 0; start < changed.length; start += ITEMS_PER_STEP) {
      addEntries(project, index, changed.slice(start, start + ITEMS_PER_STEP));
    }
    index.run("DELETE FROM complete");
    index.run("INSERT INTO complete VALUES (?)", latest);
  });
  return index;
}

function addEntries(project: Project, index: Database, items: number[]): void {
  const rows = project.database.lookUp<{ key: number; text: string }>(items, "items ON items.key = wanted.value", {
    key: "items.key",
    text: "concat_ws(' ', title, subjects)",
  });
  const vocabulary = new Set<string>();
  for (const { key, text } of rows) {
    const words = searchWords(text);
    for (const word of words) vocabulary.add(word);
    index.run("INSERT OR REPLACE INTO entries (rowid, words) VALUES (?, ?)", key, words.join(" "));
  }
  const added = index.gather<string>(
    "value",
    "json_each(?) WHERE value NOT IN (SELECT word FROM vocabulary)",
    JSON.stringify([...vocabulary].sort()),
  );
  index.run("INSERT INTO vocabulary SELECT value FROM json_each(?)", JSON.stringify(added));
  index.run("INSERT INTO word_lists VALUES (?)", `\n${added.join("\n")}\n`);
}

/** The indexed words that match any of the folded `patterns`. */
export function spellingsOf(index: Database, patterns: readonly string[]): string[] {
  const spellings = new Set(patterns.filter((pattern) => !/[*?]/.test(pattern)));
  const wild = patterns.filter((pattern) => !spellings.has(pattern));
  if (wild.length === 0) return [...spellings];
  const fits = wordTest(wild);
  const longestPart = (pattern: string): string =>
    pattern.split(/[*?]/).sort((one, other) => other.length - one.length)[0];
  const clue = new RegExp(wild.map((pattern) => longestPart(pattern) || ".").join("|"), "g");
  for (const { words } of index.all<{ words: string }>("SELECT words FROM word_lists")) {
    for (let found = clue.exec(words); found; found = clue.exec(words)) {
      clue.lastIndex = words.indexOf("\n", found.index);
      const word = words.slice(words.lastIndexOf("\n", found.index) + 1, clue.lastIndex);
      if (fits(word)) spellings.add(word);
    }
  }
  return [...spellings];
}
