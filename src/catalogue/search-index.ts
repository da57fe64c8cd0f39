import type { Database } from "../project/database.ts";
import type { Project } from "../project/project.ts";
import { latestRevision } from "./revision.ts";
import { foldForSearch } from "./wildcards.ts";

const SCHEMA = `
CREATE VIRTUAL TABLE entries USING fts5(words, content = '', contentless_delete = 1, tokenize = 'ascii');
CREATE TABLE vocabulary (word TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE complete (revision INTEGER NOT NULL);`;

const ITEMS_PER_STEP = 5000;

export function searchWords(text: string): string[] {
  return foldForSearch(text).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The index of the words in titles and subjects, brought up to date. */
export function searchIndex(project: Project): Database {
  const index = project.cache("search", 1, SCHEMA);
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
  index.run("INSERT OR IGNORE INTO vocabulary SELECT value FROM json_each(?)", JSON.stringify([...vocabulary].sort()));
}
