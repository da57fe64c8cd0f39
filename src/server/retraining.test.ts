import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { GleanerError } from "../basics/errors.ts";
import { Retraining } from "./retraining.ts";

test("verdicts that come during a training cause one more, and the old ranking serves meanwhile", async () => {
  const finishes = [];
  const retraining = new Retraining(() => new Promise((finish) => finishes.push(finish)));
  const waits = ["a", "a", "b", "c"].map((state) => retraining.catchUp(state));
  finishes[0]("first");
  await waits[1];
  await setImmediate();
  expect([retraining.head, retraining.isTraining]).toEqual(["first", true]);
  finishes[1]("second");
  await Promise.all([...waits, retraining.catchUp("c")]);
  await retraining.catchUp("c");
  expect([retraining.head, finishes.length]).toEqual(["second", 2]);
});

test("the same failure twice is no news, so that pages do not ask in a circle", async () => {
  const retraining = new Retraining(() => Promise.reject(new GleanerError("Too few labels.")));
  await retraining.catchUp("a");
  retraining.forgetFailure();
  await retraining.catchUp("a");
  expect(retraining).toMatchObject({ problem: "Too few labels.", turn: 1 });
});
