import { BLOCK, currentCache } from "../cache/derived.ts";
import { type Memo, memo } from "../cache/memo.ts";
import { COLUMN_STORE } from "../catalogue/column-store.ts";
import { latestRevision } from "../project/change-log.ts";
import type { Project } from "../project/project.ts";
import { openEnded } from "../text/folding.ts";
import { foldForSearch, longestPart, searchWords, wordTest } from "../text/wildcards.ts";

const COLUMN_WEIGHTS: Record<string, number> = { id: 4, title: 3, author: 3, subjects: 2 };
const OTHER_COLUMN_WEIGHT = 1;
/** Gleaner works these out, so nobody means them. */
const UNSEARCHED = "'century', 'decade', 'pages', 'words'";
const PHRASE_BONUS = 10;

interface Column {
  name: string;
  cells: string[];
}

/** The words of what was typed or pasted. Punctuation only parts them, but `*` stands for any letters. */
export function typedWords(typed: string): string[] {
  return (foldForSearch(typed).match(/[\p{L}\p{N}*]+/gu) ?? []).filter((word) => /[^*]/.test(word));
}

/** The keys of the items that have every word in some column of their record, the best match first. */
export function itemsWithAllWords(project: Project, typed: string): Int32Array {
  const words = typedWords(typed).map(openEnded);
  const store = currentCache(project, COLUMN_STORE);
  const hits = store.gather<number>("block", "blocks WHERE name = 'id' ORDER BY block").flatMap((block) => {
    const columns = store
      .all<{ name: string; cells: string }>(
        `SELECT name, cells FROM blocks WHERE block = ? AND name NOT IN (${UNSEARCHED})`,
        block,
      )
      .filter(({ cells }) => words.some((word) => cells.includes(longestPart(word))))
      .map(({ name, cells }) => ({ name, cells: cells.split("\n") }));
    return [...scoreBlock(columns, words)].map(([at, score]) => ({ item: block * BLOCK + at, score }));
  });
  return Int32Array.from(
    hits.sort((one, other) => other.score - one.score),
    ({ item }) => item,
  );
}

function scoreBlock(columns: readonly Column[], words: readonly string[]): Map<number, number> {
  const scores = new Map(Array.from({ length: BLOCK }, (_, at) => [at, 0]));
  // Long words are rare, and leave few items to try the short ones on.
  for (const word of [...new Set(words)].sort((one, other) => other.length - one.length)) {
    const clue = longestPart(word);
    const fits = wordTest([word]);
    for (const [at, score] of scores) {
      let weight = 0;
      for (const { name, cells } of columns) {
        if (!cells[at]?.includes(clue) || !searchWords(cells[at]).some(fits)) continue;
        weight = Math.max(weight, Object.hasOwn(COLUMN_WEIGHTS, name) ? COLUMN_WEIGHTS[name] : OTHER_COLUMN_WEIGHT);
      }
      if (weight > 0) scores.set(at, score + weight);
      else scores.delete(at);
    }
  }
  const titles = columns.find(({ name }) => name === "title")?.cells ?? [];
  for (const [at, score] of scores) {
    const title = searchWords(titles[at] ?? "");
    const hasPhrase = words.length > 1 && ` ${title.join(" ")} `.includes(` ${words.join(" ")} `);
    // Among equal matches, the shortest title has the least else in it.
    scores.set(at, score + (hasPhrase ? PHRASE_BONUS : 0) + 1 / (2 + title.length));
  }
  return scores;
}

/** Every page of a list asks for the hits again, so they are kept. */
export function keptWordHits(project: Project, typed: string): Memo<Int32Array> {
  return memo(project, ["word search", typed], latestRevision(project), "memory");
}
