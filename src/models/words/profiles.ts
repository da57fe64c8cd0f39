import { setImmediate } from "node:timers/promises";
import { inSlices, isAmong } from "../../basics/collections.ts";
import { GleanerError } from "../../basics/errors.ts";
import type { Task } from "../../basics/task.ts";
import type { Derived } from "../../cache/derived.ts";
import { catchUp } from "../../cache/derived.ts";
import { readCounts } from "../../content/counts-cache.ts";
import { ensureCounts } from "../../import/stored-counts.ts";
import { job, runInOrder } from "../../jobs/job.ts";
import { firstByHash, idHash } from "../../learners/id-order.ts";
import { randomId } from "../../project/digest.ts";
import type { Project } from "../../project/project.ts";
import { type CountedBook, titleTerms } from "../../text/counted-book.ts";
import { makeLexicon } from "../../text/lexicon.ts";
import { themeFiller } from "../../text/themes.ts";
import { measureRates, profileMaker, SAMPLE_SIZES, type WordRates } from "../../text/word-rates.ts";
import type { BooksToProfile } from "./profile-books.job.ts";
import {
  dropDamagedProfiles,
  loadProfiles,
  newProfileFile,
  PROFILE_TABLES,
  type Profiles,
  removeProfileFile,
  saveProfiles,
} from "./profile-cache.ts";
import type { ProfiledItem } from "./profile-file.ts";

/** The word rates are measured again once this share of the collection has changed. */
const STALE_SHARE = 0.1;
const BOOKS_PER_WRITE = 256;
const EARLY_BOOKS = 2560;

const profileJob = job<typeof import("./profile-books.job.ts")>("profile-books");

type Book = ProfiledItem & { title: string; wordsOnly: boolean };

export const PROFILES: Derived<Promise<Profiles | undefined>> = {
  ...PROFILE_TABLES,
  verifiesItems: true,
  dropDamaged: dropDamagedProfiles,
  async update(project, cache, _, task) {
    if (!project.database.get("SELECT 1 FROM items WHERE has_text = 1")) return undefined;
    return cache.transaction(() => profileChangedBooks(project)) ?? remakeProfiles(project, task);
  },
};

export async function ensureProfiles(project: Project, task: Task = {}): Promise<Profiles> {
  await ensureCounts(project, task);
  return (await catchUp(project, PROFILES, task)) ?? loadProfiles(project) ?? remakeProfiles(project, task);
}

/** Measures the word rates anew, so that rankings depend on nothing but the books now in the project. */
export async function refreshWordRates(project: Project, task: Task = {}): Promise<{ rates: string; books: number }> {
  await ensureCounts(project, task);
  const { rates, books } = await remakeProfiles(project, task);
  return { rates: rates.name, books };
}

export function bookOf(project: Project, key: number): Book {
  return listBooks(project, "key = ?", key)[0];
}

export function countedBook(project: Project, { key, title, wordsOnly }: Book): CountedBook {
  return { counts: countsOf(project, key), title: titleTerms(title), wordsOnly };
}

function countsOf(project: Project, key: number): Uint8Array {
  const counts = readCounts(project, key);
  if (!counts) throw new GleanerError("An import changed the books meanwhile. Try again once it has ended.");
  return counts;
}

function listBooks(project: Project, where: string, ...values: number[]): Book[] {
  type Row = [key: number, id: string, revision: number, title: string | null, wordsOnly: number];
  return project.database
    .gather<Row>("json_array(key, id, revision, title, words_only)", `items WHERE ${where} ORDER BY key`, ...values)
    .map(([key, id, revision, title, wordsOnly]) => ({
      key,
      hash: idHash(id),
      revision,
      title: title ?? "",
      wordsOnly: wordsOnly > 0,
    }));
}

async function remakeProfiles(project: Project, task: Task): Promise<Profiles> {
  const books = listBooks(project, "+has_text");
  const report = (done: number): void => task.onProgress?.({ step: "Weighing words", done, total: books.length });
  report(0);
  const sample = firstByHash(books, ({ hash }) => hash, SAMPLE_SIZES.titles, 0);
  const counted = sample.slice(0, SAMPLE_SIZES.books).map((book) => countedBook(project, book));
  const titles = sample.map((book, at) => counted[at]?.title ?? titleTerms(book.title));
  const lexicon = makeLexicon(counted, titles);
  const isFirst = isAmong(sample.slice(0, SAMPLE_SIZES.themes).map(({ key }) => key));
  const others = books.filter(({ key }) => !isFirst(key));
  // Finding the themes takes one core, so another meanwhile profiles some books but for their themes.
  const early = others.splice(0, EARLY_BOOKS);
  const rough =
    early.length > 0
      ? project.runner.run(profileJob, { rates: { name: randomId("r"), lexicon }, books: toProfile(project, early) })
      : Promise.resolve([]);
  rough.catch(() => {});
  await setImmediate();
  const { rates, first } = measureRates(lexicon, counted);
  const profiles = { ...newProfileFile(project), rates, books: books.length, changes: 0 };
  try {
    profiles.file.append(sample.slice(0, first.length), first);
    if (early.length > 0) profiles.file.append(early, (await rough).map(themeFiller(lexicon, rates.themes)));
    const batches = [...inSlices(others, BOOKS_PER_WRITE)];
    let batch = 0;
    let done = first.length + early.length;
    for await (const made of runInOrder(project.runner, profileJob, jobsFor(project, rates, batches), task.signal)) {
      profiles.file.append(batches[batch++], made);
      done += made.length;
      report(done);
    }
    task.signal?.throwIfAborted();
    saveProfiles(project, profiles);
  } catch (error) {
    removeProfileFile(project, profiles.name);
    throw error;
  }
  return profiles;
}

function* jobsFor(project: Project, rates: WordRates, batches: readonly Book[][]): Generator<BooksToProfile> {
  // The largest part by far, which would otherwise be copied for every job.
  const loadings = new Int8Array(new SharedArrayBuffer(rates.themes.loadings.length));
  loadings.set(rates.themes.loadings);
  for (const batch of batches)
    yield { rates: { ...rates, themes: { ...rates.themes, loadings } }, books: toProfile(project, batch) };
}

function toProfile(project: Project, books: readonly Book[]): BooksToProfile["books"] {
  return books.map(({ key, title, wordsOnly }) => ({ counts: countsOf(project, key), title, wordsOnly }));
}

/** Profiles the new and changed books by the present rates, unless they are too many. */
function profileChangedBooks(project: Project): Profiles | undefined {
  // Another process may have done some of it while this one waited for the lock.
  const stored = loadProfiles(project);
  if (!stored) return undefined;
  const books = listBooks(project, "+has_text");
  const changed = books.filter(({ key, revision }) => stored.file.revisionOf(key) !== revision);
  const present = new Set(books.map(({ key }) => key));
  const gone = stored.file.keys().filter((key) => !present.has(key));
  const changes = stored.changes + changed.length + gone.length;
  if (changes > 0 && changes >= STALE_SHARE * stored.books) return undefined;

  const profileOf = profileMaker(stored.rates);
  for (const some of inSlices(changed, BOOKS_PER_WRITE)) {
    stored.file.append(
      some,
      some.map((book) => profileOf(countedBook(project, book))),
    );
  }
  for (const key of gone) stored.file.forget(key);
  const profiles = { ...stored, changes };
  saveProfiles(project, profiles);
  return profiles;
}
