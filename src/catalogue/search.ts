import { UsageError } from "../errors.ts";
import type { Database } from "../project/database.ts";
import type { Project } from "../project/project.ts";
import { type Filter, filterCondition } from "./filter.ts";
import { describeItems, type Item } from "./items.ts";
import { searchIndex, searchWords } from "./search-index.ts";
import { foldForSearch, wildcardExpression } from "./wildcards.ts";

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
  const phrases = patterns.map((pattern) =>
    patternWords(pattern).map((word) => new RegExp(`^${wildcardExpression(word, ".")}$`, "u")),
  );
  return ({ title, subjects }) => {
    const matched = new Set<string>();
    for (const text of [title, subjects]) {
      const written = text?.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
      const folded = written.map((word) => searchWords(word).join(""));
      for (const phrase of phrases) {
        for (let at = 0; at + phrase.length <= folded.length; at++) {
          if (phrase.every((word, next) => word.test(folded[at + next]))) {
            matched.add(written.slice(at, at + phrase.length).join(" "));
          }
        }
      }
    }
    return [...matched];
  };
}

/** The items that have a word matching any of `words`. */
function itemsWith(index: Database, words: readonly string[]): number[] {
  const spellings = words.flatMap((word) =>
    /[*?]/.test(word) ? index.gather<string>("word", "vocabulary WHERE word GLOB ?", word) : word,
  );
  return index.gather(
    "item",
    "(SELECT DISTINCT entries.rowid AS item FROM json_each(?) CROSS JOIN entries ON entries MATCH '\"' || value || '\"')",
    JSON.stringify([...new Set(spellings)]),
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
    for (const [at, item] of describeItems(project, candidates).entries()) {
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
