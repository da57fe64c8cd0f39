import { importedProject } from "../../test/gleaner.fixture.ts";
import { addGenre } from "../labels/genres.ts";
import { addLabel } from "../labels/record.ts";
import { seededRandom } from "../learners/random.ts";

const wordsOf = (letter) => Array.from({ length: 150 }, (_, at) => `${letter}${at.toString(36)}x`);
export const SUBJECTS = { sea: wordsOf("s"), faith: wordsOf("f"), farm: wordsOf("a"), law: wordsOf("l") };

/** So many words on a subject, ten to a line, half of them common to all subjects. */
export function about(subject, words, seed) {
  const random = seededRandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const word = (_, at) => (at % 2 ? pick(["the", "and", "of", "we"]) : pick(SUBJECTS[subject])) + (at % 10 === 9 ? "\n" : " ");
  return Array.from({ length: words }, word).join("");
}

/** Ten books on each subject, with ids such as sea-3, and the genre `sought`. */
export async function seaStudy(files = {}, { each = 10, words = 300, definition = undefined } = {}) {
  const books = Object.keys(SUBJECTS).flatMap((subject, kind) =>
    Array.from({ length: each }, (_, at) => [`books/${subject}-${at}.txt`, about(subject, words, 100 * kind + at)]),
  );
  const { project, folder } = await importedProject({ ...Object.fromEntries(books), ...files });
  const genre = addGenre(project, "sought", { definition });
  const label = (id, verdict, more = {}) => addLabel(project, "sought", { id, verdict, ...more });
  const notices = [];
  return { project, folder, genre, label, notices, task: { onNotice: (notice) => notices.push(notice) } };
}

export const subjectsOf = (rows) => [...new Set(rows.map(({ id }) => id.split("-")[0]))];
