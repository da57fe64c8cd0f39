import { UsageError } from "../errors.ts";
import type { Database } from "../project/database.ts";
import type { Project } from "../project/project.ts";
import { type Filter, filterCondition } from "./filter.ts";
import { describeItems, type Item } from "./items.ts";
import { searchIndex, searchWords, spellingsOf } from "./search-index.ts";
import { foldForSearch, remembering, wordTest } from "./wildcards.ts";

export interface SearchOptions extends Filter {
  limit?: number;
  offset?: number;
}

export interface SearchHit extends Item {
  /** The words of the title and subjects that matched. */
  matched: string;
}

const MOST_PATTERN_CHARACTERS = 200;

/** A pattern is one word or several in a row, in each of which `*` stands for any letters and `?` for one. */
function patternWords(pattern: string): string[] {
  const words = foldForSearch(pattern).match(/[\p{L}\p{N}*?]+/gu);
  if (!words || pattern.length > MOST_PATTERN_CHARACTERS) {
    throw new UsageError(`"${pattern}" is no search pattern. Give a word or a few, with * for any letters: "*reis*".`);
  }
  return words;
}

/** Gives the words of an item's title and subjects that match any of `patterns`, as the catalogue spells them. */
export function patternMatcher(patterns: readonly string[]): (item: Pick<Item, "title" | "subjects">) => string[] {
  const phrases = patterns.map((pattern) => patternWords(pattern).map((word) => wordTest([word])));
  const fold = remembering((word) => searchWords(word).join(""));
  const begunBy = remembering((word) => phrases.filter(([first]) => first(fold(word))));
  return ({ title, subjects }) => {
    const matched = new Set<string>();
    for (const text of [title, subjects]) {
      const words = text?.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
      for (let at = 0; at < words.length; at++) {
        for (const phrase of begunBy(words[at])) {
          const run = words.slice(at, at + phrase.length);
          if (run.length === phrase.length && run.every((word, next) => phrase[next](fold(word))))
            matched.add(run.join(" "));
        }
      }
    }
    return [...matched];
  };
}

/** The items that have a word matching any of `words`. */
function itemsWith(index: Database, words: readonly string[]): number[] {
  return index.gather(
    "item",
    "(SELECT DISTINCT entries.rowid AS item FROM json_each(?) CROSS JOIN entries ON entries MATCH '\"' || value || '\"')",
    JSON.stringify(spellingsOf(index, words)),
  );
}

/** The keys of the items whose title or subjects match any of `patterns`, in their sources' order. */
export function matchingItems(project: Project, patterns: readonly string[], filter: Filter = {}): number[] {
  const index = searchIndex(project);
  const isPhrase = (pattern: string): boolean => patternWords(pattern).length > 1;
  const hits = new Set(itemsWith(index, patterns.filter((pattern) => !isPhrase(pattern)).flatMap(patternWords)));
  for (const phrase of patterns.filter(isPhrase)) {
    const [first, ...others] = patternWords(phrase).map((word) => new Set(itemsWith(index, [word])));
    const candidates = [...first].filter((item) => !hits.has(item) && others.every((items) => items.has(item)));
    const matches = patternMatcher([phrase]);
    const texts = { title: "title", subjects: "subjects" };
    for (const [at, item] of project.database
      .lookUp<Item>(candidates, "items ON items.key = wanted.value", texts)
      .entries()) {
      if (matches(item).length > 0) hits.add(candidates[at]);
    }
  }
  const ordered = [...hits].sort((one, other) => one - other);
  const { sql, values } = filterCondition(project, filter);
  if (values.length === 0) return ordered;
  const from = `(SELECT items.key FROM json_each(?) AS hit CROSS JOIN items ON items.key = hit.value WHERE ${sql})`;
  return project.database.gather("key", from, JSON.stringify(ordered), ...values);
}

export function searchItems(project: Project, patterns: readonly string[], options: SearchOptions = {}): SearchHit[] {
  const { offset = 0, limit = Number.POSITIVE_INFINITY } = options;
  const matches = patternMatcher(patterns);
  const items = matchingItems(project, patterns, options).slice(offset, offset + limit);
  return describeItems(project, items).map((item) => ({ ...item, matched: matches(item).join("; ") }));
}
