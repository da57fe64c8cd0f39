import { join } from "node:path";
import { POEMS } from "../demo/newspaper-copy.ts";
import { addGenre } from "../src/labels/genres.ts";
import { selectPassage } from "../src/labels/passages.ts";
import { prepareGenre } from "../src/labels/prepare-genre.ts";
import { addLabel } from "../src/labels/record.ts";
import { seededRandom } from "../src/learners/random.ts";
import { importCollection } from "../src/tasks/import-collection.ts";
import { importedProject, writeFiles } from "./gleaner.fixture.ts";

const SYLLABLES = "an be car do el fin go har il ker lo man ne or pa ri sel tu ver wo".split(" ");
const SMALL_WORDS = "the of and to in that with was for by".split(" ");

/** Paragraphs of made-up words, no two alike. */
export function paragraphs(seed, count) {
  const random = seededRandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const word = () => (random() < 0.4 ? pick(SMALL_WORDS) : pick(SYLLABLES) + pick(SYLLABLES) + pick(["", "s", "ing"]));
  const sentence = () => `The ${Array.from({ length: 12 + random() * 14 }, word).join(" ")}.`;
  return Array.from({ length: count }, () => Array.from({ length: 3 + random() * 3 }, sentence).join(" "));
}

export const wrapped = (paragraph) => paragraph.match(/\S.{0,59}(?= |$)/g).join("\n");
export const poemText = (at) => POEMS[at % POEMS.length].stanzas.join("/").replaceAll("/", "\n");

/** Six pages of wrapped prose, with a poem after the first paragraph of page 3 if one is given. */
export function pagedBook(seed, poem) {
  const pages = Array.from({ length: 6 }, (_, page) => paragraphs(100 * seed + page, 3).map(wrapped));
  if (poem) pages[2].splice(1, 0, poem);
  return pages.map((page) => `${page.join("\n")}\n`).join("\f");
}

/** A paragraph to a line and no page breaks, with a poem after the twentieth. */
export function unbrokenBook(seed, poem) {
  return paragraphs(seed, 40).toSpliced(20, 0, poem).join("\n\n");
}

/** The lines of the poem in `pagedBook`. */
export function poemLines(text, poem) {
  const firstLine = text.split("\f")[2].split("\n").indexOf(poem.split("\n")[0]) + 1;
  return { page: 3, firstLine, lastLine: firstLine + poem.split("\n").length - 1 };
}

/** Twelve books, b0 to b11, of which the first four have a poem on page 3, and `flow`, which has no page breaks. */
export function passageBooks() {
  const paged = Array.from({ length: 12 }, (_, at) => [`b${at}`, pagedBook(at + 1, at < 4 ? poemText(at) : undefined)]);
  return Object.fromEntries([...paged, ["flow", unbrokenBook(77, poemText(1))]]);
}

export async function passageStudy(books = passageBooks(), options = {}) {
  const filesOf = (texts) => Object.fromEntries(Object.entries(texts).map(([id, text]) => [`books/${id}.txt`, text]));
  const { folder, project } = await importedProject(filesOf(books));
  addGenre(project, "songs", { byPassage: true, ...options });
  await prepareGenre(project, "songs");
  const notices = [];
  return {
    folder,
    project,
    books,
    notices,
    async mark(id, lines, details = {}, genre = "songs") {
      return addLabel(project, genre, {
        id,
        verdict: "yes",
        ...details,
        passage: await selectPassage(project, id, lines),
      });
    },
    async correct(texts) {
      await project.backgroundWorkDone();
      writeFiles(folder, filesOf(texts));
      await importCollection(project, [join(folder, "books")], {}, { onNotice: (notice) => notices.push(notice) });
    },
  };
}
