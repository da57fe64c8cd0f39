import { isAmong, oncePerKey } from "../basics/collections.ts";
import { UsageError } from "../basics/errors.ts";
import type { Memo } from "../cache/memo.ts";
import { memo } from "../cache/memo.ts";
import { type Filter, fittingItems, isNarrowing } from "../catalogue/filter.ts";
import { describeItems, type Item } from "../catalogue/items.ts";
import { latestRevision } from "../project/change-log.ts";
import type { Project } from "../project/project.ts";
import { openEnded } from "../text/folding.ts";
import { foldForSearch, searchWords, wordTest } from "../text/wildcards.ts";
import { itemsWith } from "./search-index.ts";

export interface SearchOptions extends Filter {
  limit?: number;
  offset?: number;
}

export interface SearchHit extends Item {
  /** The words of the title and subjects that matched. */
  matched: string;
}

export const MOST_PATTERN_CHARACTERS = 200;

/** A pattern is one word or several in a row, in each of which `*` stands for any letters and `?` for one. */
function patternWords(pattern: string): string[] {
  const words = foldForSearch(pattern).match(/[\p{L}\p{N}*?]+/gu);
  if (!words || pattern.length > MOST_PATTERN_CHARACTERS) {
    throw new UsageError(`"${pattern}" is no search pattern. Give a word or a few, with * for any letters: "*reis*".`);
  }
  return words.map(openEnded);
}

/** Gives the words of an item's title and subjects that match any of `patterns`, as the catalogue spells them. */
export function patternMatcher(patterns: readonly string[]): (item: Pick<Item, "title" | "subjects">) => string[] {
  const phrases = patterns.map((pattern) => patternWords(pattern).map((word) => wordTest([word])));
  const fold = oncePerKey((word: string) => searchWords(word).join(""));
  const begunBy = oncePerKey((word: string) => phrases.filter(([first]) => first(fold(word))));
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

/** The keys of the items whose title or subjects match any of `patterns`, in their sources' order. */
export function matchingItems(project: Project, patterns: readonly string[], filter: Filter = {}): number[] {
  const hits = itemsWith(project, patterns.map(patternWords));
  return isNarrowing(filter) ? hits.filter(isAmong(fittingItems(project, filter))) : hits;
}

/** The matching items from `offset` on, up to `limit`. */
export function hitsWithin(project: Project, patterns: readonly string[], options: SearchOptions = {}): number[] {
  const { offset = 0, limit = Number.POSITIVE_INFINITY } = options;
  return matchingItems(project, patterns, options).slice(offset, offset + limit);
}

export function describeHits(project: Project, patterns: readonly string[], items: readonly number[]): SearchHit[] {
  const matches = patternMatcher(patterns);
  return describeItems(project, items).map((item) => ({ ...item, matched: matches(item).join("; ") }));
}

/** Every verdict on a search's hits and every page of its list asks for them again, so they are kept. */
export function keptHits(project: Project, patterns: readonly string[]): Memo<Int32Array> {
  return memo(project, ["search", patterns], latestRevision(project), "memory");
}

/** The items that a search matches. */
export function searchHits(project: Project, patterns: readonly string[]): Int32Array {
  const { kept, keep } = keptHits(project, patterns);
  return kept ?? keep(new Int32Array(matchingItems(project, patterns)));
}
