import { setImmediate } from "node:timers/promises";
import { latestRevision } from "../../catalogue/revision.ts";
import { ensureCounts, readCounts } from "../../catalogue/stored-counts.ts";
import { GleanerError } from "../../errors.ts";
import type { Project } from "../../project/project.ts";
import type { Task } from "../../task.ts";
import type { CountedBook } from "../../text/lexicon.ts";
import { BOOKS_FOR_RATES, measureRates, profileMaker, ratesFrom } from "../../text/word-rates.ts";
import { firstByLot, lotOf } from "./lots.ts";
import { loadProfiles, newProfileFile, type Profiles, profileCache, saveProfiles } from "./profile-cache.ts";
import type { ProfiledItem } from "./profile-file.ts";

/** The word rates are measured again once this share of the collection has changed. */
const STALE_SHARE = 0.1;
const BOOKS_PER_WRITE = 256;

/** Brings the profiles up to date with the project's books. Calling it after an import spares the first ranking a wait. */
export async function ensureProfiles(project: Project, task: Task = {}): Promise<Profiles> {
  await ensureCounts(project, task);
  const stored = loadProfiles(project);
  if (stored?.revision === latestRevision(project)) return stored;
  return (stored && profileCache(project).transaction(() => catchUp(project))) ?? remakeProfiles(project, task);
}

/** Measures the word rates anew, so that rankings depend on nothing but the books now in the project. */
export async function refreshWordRates(project: Project, task: Task = {}): Promise<{ rates: string; books: number }> {
  await ensureCounts(project, task);
  const { rates, books } = await remakeProfiles(project, task);
  return { rates: rates.name, books };
}

export function countedBook(project: Project, key: number): CountedBook {
  const sql = "SELECT coalesce(title, '') AS title, words_only AS wordsOnly FROM items WHERE key = ?";
  const item = project.database.get<{ title: string; wordsOnly: number }>(sql, key);
  const counts = readCounts(project, key);
  if (!item || !counts) throw new GleanerError("An import changed the books meanwhile. Try again once it has ended.");
  return { counts, title: item.title, wordsOnly: item.wordsOnly > 0 };
}

export function referenceSample(keys: readonly number[], lot: (key: number) => number): number[] {
  return firstByLot(keys, lot, BOOKS_FOR_RATES, 0);
}

function booksOf(project: Project): ProfiledItem[] {
  return project.database
    .gather<[number, string, number]>("json_array(key, id, revision)", "items WHERE +has_text ORDER BY key")
    .map(([key, id, revision]) => ({ key, lot: lotOf(id), revision }));
}

async function remakeProfiles(project: Project, task: Task): Promise<Profiles> {
  const revision = latestRevision(project);
  const books = booksOf(project);
  const report = (done: number): void => task.onProgress?.({ step: "Weighing words", done, total: books.length });
  report(0);
  const lots = new Map(books.map(({ key, lot }) => [key, lot]));
  const sample = referenceSample([...lots.keys()], (key) => lots.get(key) as number);
  const { stored, profileOf } = measureRates(sample, (key) => countedBook(project, key));
  const profiles = { ...newProfileFile(project), rates: stored, revision, books: books.length, changes: 0 };
  for (let done = 0; done < books.length; done += BOOKS_PER_WRITE) {
    await setImmediate();
    task.signal?.throwIfAborted();
    profiles.file.append(books.slice(done, done + BOOKS_PER_WRITE), profileOf);
    report(Math.min(done + BOOKS_PER_WRITE, books.length));
  }
  saveProfiles(project, profiles);
  return profiles;
}

/** Profiles the new and changed books by the present rates, unless they are too many. */
function catchUp(project: Project): Profiles | undefined {
  // Another process may have done some of it while this one waited for the lock.
  const stored = loadProfiles(project);
  if (!stored) return undefined;
  const revision = latestRevision(project);
  const books = booksOf(project);
  const changed = books.filter(({ key, revision }) => stored.file.revisionOf(key) !== revision);
  const present = new Set(books.map(({ key }) => key));
  const gone = stored.file.keys().filter((key) => !present.has(key));
  const changes = stored.changes + changed.length + gone.length;
  if (changes > 0 && changes >= STALE_SHARE * stored.books) return undefined;

  const profileOf = profileMaker(ratesFrom(stored.rates), (key) => countedBook(project, key));
  for (let done = 0; done < changed.length; done += BOOKS_PER_WRITE) {
    stored.file.append(changed.slice(done, done + BOOKS_PER_WRITE), profileOf);
  }
  for (const key of gone) stored.file.forget(key);
  const profiles = { ...stored, revision, changes };
  saveProfiles(project, profiles);
  return profiles;
}
