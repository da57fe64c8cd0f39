import { expect, test } from "vitest";
import { evaluate } from "../evaluation/evaluate.ts";
import { seededRandom } from "../learners/random.ts";
import { LiveRanking } from "../review/live-ranking.ts";
import { reviewQueue } from "../review/queues.ts";
import { describeUnits } from "../units/units.ts";
import { rank } from "./rank.ts";
import { about, seaStudy, subjectsOf } from "./sea-books.fixture.ts";
import { sourceWarning } from "./source-warning.ts";

/** Some misreadings are this book's own, and many are those of every scan. */
function misread(text, seed) {
  const random = seededRandom(seed);
  const slip = () =>
    random() < 0.3 ? `q${Math.floor(random() * 1e7).toString(36)}` : `z${Math.floor(random() * 200)}`;
  return text.replace(/\w+/g, (word) => (random() < 0.5 ? slip() : word));
}

async function lopsidedStudy(folder, spoil) {
  const scans = ["sea", "farm"].flatMap((subject, kind) =>
    Array.from({ length: 10 }, (_, at) => [
      `${folder}/${subject}-scan${at}.txt`,
      spoil(about(subject, 600, 900 + 10 * kind + at), 10 * kind + at),
    ]),
  );
  const study = await seaStudy(Object.fromEntries(scans), { words: 600 });
  for (let at = 0; at < 6; at++) {
    study.label(`sea-scan${at}`, "yes");
    study.label(`law-${at}`, "no");
  }
  return study;
}

test("wanted scans against clean counterexamples: the genre still wins, and rank, evaluate and the queue say so", async () => {
  const { project, genre, label, task, notices } = await lopsidedStudy("books", misread);
  expect(subjectsOf(await rank(project, "sought", { top: 14 }, task))).toEqual(["sea"]);
  await evaluate(project, "sought", { models: ["default"] }, task);
  const warning = expect.stringMatching(/cannot tell the genre from the source.*misread.*To settle it, judge: /);
  expect(notices).toEqual([warning, warning]);

  const ranking = await new LiveRanking(project, genre).rank();
  const queue = reviewQueue(project, genre, { queue: "sources", annotator: "ann", ranking });
  const offered = describeUnits(
    project,
    genre,
    queue.map(({ unit }) => unit),
  ).map(({ id }) => id);
  expect(offered.filter((id) => /^sea-\d/.test(id))).toHaveLength(5);
  expect(offered.some((id) => id.startsWith("farm-scan"))).toBe(true);
  for (const id of offered) label(id, id.startsWith("sea") ? "yes" : "no");
  expect(await sourceWarning(project, "sought")).toBeUndefined();
});

test("a folder counts as a source, and one folder of clean books gives no warning", async () => {
  const apart = await lopsidedStudy("books/vienna", (text) => text);
  expect(await sourceWarning(apart.project, "sought")).toMatchObject({
    by: "folder",
    summary: expect.stringContaining('"vienna"'),
  });
  expect(await sourceWarning((await lopsidedStudy("books", (text) => text)).project, "sought")).toBeUndefined();
});

test("so does a language, once there are too many labels for chance", async () => {
  const rows = Array.from({ length: 10 }, (_, at) => `sea-${at},de\nlaw-${at},la`);
  const { project, label } = await seaStudy({ "catalogue.csv": `id,language\n${rows.join("\n")}` });
  const warnings = [];
  for (let at = 0; at < 4; at++) {
    label(`sea-${at}`, "yes");
    label(`law-${at}`, "no");
    warnings.push((await sourceWarning(project, "sought"))?.by);
  }
  expect(warnings).toEqual([undefined, undefined, undefined, "language"]);
});
