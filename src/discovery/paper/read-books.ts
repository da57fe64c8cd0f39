import { GleanerError } from "../../errors.ts";
import { groupBy } from "../../group-by.ts";
import { job, runInOrder } from "../../jobs/job.ts";
import type { Unit } from "../../labels/units.ts";
import type { Project } from "../../project/project.ts";
import type { Task } from "../../task.ts";
import { counted } from "../../wording.ts";
import type { BookFile, Reading } from "./paper-features.job.ts";

const readFiles = job<typeof import("./paper-features.job.ts")>("paper-features");
const WORDS_PER_JOB = 500_000;
const STEPS = { note: "Finding repeated tokens", count: "Counting words and word pairs" };

type Book = BookFile["books"][number] & { location: string; words: number };

function batchesOf(books: readonly Book[]): BookFile[][] {
  const batches: BookFile[][] = [];
  let words = Infinity;
  for (const [location, inFile] of groupBy(books, (book) => book.location)) {
    if (words >= WORDS_PER_JOB) {
      batches.push([]);
      words = 0;
    }
    batches[batches.length - 1].push({ location, books: inFile });
    for (const book of inFile) words += book.words;
  }
  return batches;
}

/** One pass over the texts of `units`, on all cores. */
export async function* readBooks(
  project: Project,
  pass: keyof typeof STEPS,
  units: readonly Unit[],
  repeats: Int32Array,
  task: Task,
): AsyncGenerator<Reading["counted"]> {
  const books = project.database.lookUp<Book>(
    units.toSorted((a, b) => a - b),
    "items ON items.key = wanted.value CROSS JOIN files ON files.key = items.file",
    { unit: "items.key", location: "location", part: "part", words: "words", wordsOnly: "words_only" },
  );
  const batches = batchesOf(books);
  const inputs = batches.map((files) => ({ pass, files, repeats }));
  const unreadable: Reading["unreadable"] = [];
  let done = 0;
  for await (const reading of runInOrder(project.runner, readFiles, inputs, task.signal)) {
    unreadable.push(...reading.unreadable);
    yield reading.counted;
    task.onProgress?.({ step: STEPS[pass], done: ++done, total: batches.length });
  }
  // A few lost files are left out. Many mean a moved folder or an unplugged disk, and no fair figures.
  if (unreadable.length > Math.max(1, batches.flat().length / 10)) {
    throw new GleanerError(
      `The paper's models read the texts again, but ${counted(unreadable.length, "file")} cannot be read, such as ` +
        `${unreadable[0].location}: ${unreadable[0].problem}. If they have moved, run: gleaner relocate OLD NEW`,
    );
  }
  for (const { location, problem } of pass === "count" ? unreadable : []) {
    task.onNotice?.(`Left out ${location}: ${problem}. Import it again once it can be read.`);
  }
}
