import type { Database } from "../project/database.ts";
import type { Project } from "../project/project.ts";
import { inSlices } from "../slices.ts";
import type { Task } from "../task.ts";
import { followingCache } from "./revision.ts";
import { foldForSearch, wordTest } from "./wildcards.ts";

/** `word_lists` has the vocabulary again, a word to a line: scanning that is ten times quicker than scanning rows. */
const SCHEMA = `
CREATE VIRTUAL TABLE entries USING fts5(words, content = '', contentless_delete = 1, tokenize = 'ascii');
CREATE TABLE vocabulary (word TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE word_lists (words TEXT NOT NULL)`;

const ITEMS_PER_STEP = 5000;

export function searchWords(text: string): string[] {
  return foldForSearch(text).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The index of the words in titles and subjects, brought up to date. */
export function searchIndex(project: Project, task: Task = {}): Database {
  return followingCache(project, { name: "search", version: 2, schema: SCHEMA }, (index, changed, isAll) => {
    if (isAll) index.exec("INSERT INTO entries (entries) VALUES ('delete-all')");
    let done = 0;
    for (const items of inSlices(changed, ITEMS_PER_STEP)) {
      task.signal?.throwIfAborted();
      addEntries(project, index, items);
      done += items.length;
      task.onProgress?.({ step: "Indexing titles", done, total: changed.length });
    }
  });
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
