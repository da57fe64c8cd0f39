import fc from "fast-check";
import { expect, test } from "vitest";
import { travelStudy } from "../../test/study.fixture.ts";
import { genreNamed } from "../labels/genres.ts";
import { addLabel } from "../labels/record.ts";
import { reviewState } from "../labels/review-state.ts";
import { standings } from "../labels/verdicts.ts";
import { describeUnits } from "../units/units.ts";
import { browse } from "./browse.ts";
import { Claims } from "./claims.ts";
import { lookUps } from "./look-ups.ts";
import { reviewQueue } from "./queues.ts";
import { gains, tally } from "./tally.ts";

test("queues, lists and counts follow the labels", async () => {
  const { project, books } = await travelStudy(60);
  const genre = genreNamed(project, "travel");
  const ids = (options) => browse(project, genre, options).rows.map(({ id }) => id);
  const [a, b, c] = ids({ verdict: "unread" });
  const label = (id, verdict, annotator, more) =>
    addLabel(project, "travel", { id, verdict, annotator, origin: "model", ...more });
  const queued = (queue, annotator) =>
    describeUnits(
      project,
      genre,
      reviewQueue(project, genre, { queue, annotator }).map(({ unit }) => unit),
    ).map(({ id }) => id);
  label(a, "yes", "A", { note: "Über Land" });
  label(b, "unsure", "A");
  label(c, "partly", "B");
  expect(queued("second", "B")).toEqual(expect.arrayContaining([a, b]));
  expect(queued("second", "B")).not.toContain(c);
  label(a, "no", "B");
  expect([queued("conflicts", "A"), queued("unsure", "B")]).toEqual([[a], [b]]);
  expect(tally(project, genre, "A")).toMatchObject({ read: 6, found: 4, conflict: 1, second: 4 });
  expect(gains(project, genre)).toMatchObject({
    proposed: { read: 1, found: 1 },
    steps: [{ read: 0 }, { read: 3, found: 1 }, { read: 3, found: 1 }],
  });

  expect(ids({ annotator: "B" })).toEqual([a, c]);
  expect(ids({ note: "uber" })).toEqual([a]);
  expect(ids({ verdict: "found", origin: "model" })).toEqual([c]);
  expect(ids({ order: "latest", limit: 1 })).toEqual([a]);
  expect(ids({ patterns: [b] })).toEqual([b]);
  expect(browse(project, genre, { verdict: "unread", limit: 0 }).total).toBe(54);
  const years = [0, 25, 50]
    .flatMap((offset) => browse(project, genre, { order: "year", offset, limit: 25 }).rows)
    .map(({ year }) => year);
  expect(years).toEqual(books.map(({ year }) => year).sort());
});

test("two annotators get different units, until only the other's are left or the claim has lapsed", () => {
  const claims = new Claims();
  const queue = [1, 2, 3].map((unit) => ({ unit }));
  const take = (annotator, now) => claims.take(annotator, queue, { count: 2 }, now).map(({ unit }) => unit);
  expect([take("A", 0), take("B", 0), take("C", 0), take("B", 1e7)]).toEqual([[1, 2], [3], [1, 2], [1, 2]]);
});

test("a book is looked up in its own century's bibliography, by a few words", () => {
  const links = lookUps({
    title: "Neue Reiß & Fahrt in das Gelobte Land",
    author: "Eggs, Ignatius ; http://d-nb.info/gnd/1",
    year: 1667,
  });
  expect(links.map(({ name }) => name)).toEqual(["VD17", "WorldCat", "KVK", "VIAF", "Deutsche Biographie"]);
  expect(new URL(links[0].address).searchParams.get("TRM")).toBe("Neue Reiß Fahrt Gelobte");
  expect(new URL(links[4].address).searchParams.get("name")).toBe("Eggs Ignatius");
  expect(lookUps({ title: null, author: null, year: null })).toEqual([]);
});

test("the review that follows each verdict equals one that is settled afresh", async () => {
  const { project, books } = await travelStudy(20);
  const genre = genreNamed(project, "travel");
  const step = fc.record({
    id: fc.constantFrom(...books.slice(0, 6).map(({ id }) => id)),
    verdict: fc.constantFrom("yes", "no", "unsure"),
    annotator: fc.constantFrom("A", "B"),
    isUndone: fc.boolean(),
  });
  project.database.transaction(() => {
    for (const { isUndone, ...given } of fc.sample(step, 60)) {
      for (const verdict of isUndone ? [given.verdict, "withdrawn"] : [given.verdict]) {
        addLabel(project, "travel", { ...given, verdict });
        expect(reviewState(project, genre).settled).toEqual(standings(project, genre));
      }
    }
  });
});
