import { countBelow } from "../../basics/order.ts";
import type { Lesson } from "../../learners/fit-line-network.ts";
import { UNKNOWN } from "../../learners/fit-line-network.ts";
import { type Answers, scoreLines } from "../../learners/line-network.ts";
import { sigmoid } from "../../learners/log-odds.ts";
import { DEFAULT_SEED, type Random, seededRandom } from "../../learners/random.ts";
import { FEATURES, SHAPE_FEATURES } from "./features.ts";
import type { PageLessons } from "./lessons.ts";
import { regionsOf } from "./regions.ts";

const PASSAGE_LINES = 32;
/** Lines this near a cut lack their context, so they are not marked. */
const CUT_LINES = 3;
/** Besides the best region of an unplaced page, only those with such log-odds are taken as wanted. */
const SURE = 4;
const JITTER = 0.3;
const WANTED_SHARE = 0.35;
/** How often a line that the network gets right is drawn, against one that it gets wholly wrong. */
const EASY = { wanted: 0.5, unwanted: 0.03 };

interface Spot {
  lesson: Lesson;
  line: number;
}

/**
 * Gives a function that draws short passages to learn from. With weights, it favours lines that they get wrong, and
 * takes the likeliest regions of an unplaced page for the wanted ones; without, it takes all of such a page.
 */
export function passageDrawer(pages: PageLessons[], random: Random, weights?: Float32Array): () => Lesson | undefined {
  const spots: Spot[][] = [[], []];
  // For each spot, its chance and those of all before it.
  const chances: number[][] = [[], []];
  for (const page of pages) {
    const odds =
      weights &&
      scoreLines(
        [weights],
        page.lessons.map(({ features }) => features),
      );
    const lessons = page.unplaced ? place(page.lessons, odds) : page.lessons;
    lessons.forEach((lesson, column) => {
      const wantedLines = lesson.body.reduce((sum, answer) => sum + Number(answer === 1), 0);
      lesson.body.forEach((answer, line) => {
        if (answer === UNKNOWN) return;
        const error = odds ? Math.abs(answer - sigmoid(odds[column].body[line])) : 0;
        // A long poem teaches little more than a short one.
        const chance = answer ? (EASY.wanted + error) / Math.sqrt(wantedLines) : EASY.unwanted + error;
        spots[answer].push({ lesson, line });
        chances[answer].push((chances[answer].at(-1) ?? 0) + chance);
      });
    });
  }
  return () => {
    const answer = spots[0].length === 0 || (spots[1].length > 0 && random() < WANTED_SHARE) ? 1 : 0;
    const total = chances[answer].at(-1);
    return total ? passageAt(spots[answer][countBelow(chances[answer], random() * total)], random) : undefined;
  };
}

function place(lessons: Lesson[], odds?: Answers<Float32Array>[]): Lesson[] {
  const regions = odds?.map(regionsOf);
  const least = Math.min(SURE, Math.max(...(regions ?? []).flat().map((region) => region.odds)));
  return lessons.map((lesson, column) => {
    const taken = regions?.[column].filter((region) => region.odds >= least);
    const isTaken = (line: number): boolean => taken?.some(({ first, last }) => line >= first && line <= last) ?? true;
    // Once the page's verdict is accounted for, the network's own answers stand for the rest, which keeps it steady.
    const answers = (question: "within" | "body"): Int8Array =>
      lesson[question].map((answer, line) => {
        if (answer !== UNKNOWN) return answer;
        if (least > 0 && odds && odds[column][question][line] < 0) return isTaken(line) ? UNKNOWN : 0;
        return isTaken(line) ? 1 : UNKNOWN;
      });
    return { ...lesson, within: answers("within"), body: answers("body") };
  });
}

function passageAt({ lesson, line }: Spot, random: Random): Lesson {
  const count = lesson.within.length;
  const from = Math.max(0, line - CUT_LINES - Math.floor(random() * (PASSAGE_LINES - 2 * CUT_LINES)));
  const to = Math.min(count, from + PASSAGE_LINES);
  const cut = (answers: Int8Array): Int8Array =>
    answers
      .slice(from, to)
      .fill(UNKNOWN, 0, from > 0 ? CUT_LINES : 0)
      .fill(UNKNOWN, to - from - (to < count ? CUT_LINES : 0));
  const features = jittered(lesson.features.slice(from * FEATURES, to * FEATURES), random);
  return { features, within: cut(lesson.within), opens: cut(lesson.opens), body: cut(lesson.body) };
}

const NOISE_LENGTH = 4 * PASSAGE_LINES * FEATURES;
let noise: Float32Array | undefined;

/** Shifts a passage's looks as another typeface or scanner would, and blurs each line's measures a little. */
function jittered(features: Float32Array, random: Random): Float32Array {
  if (!noise) {
    const fixed = seededRandom(DEFAULT_SEED);
    noise = new Float32Array(NOISE_LENGTH).map(() => JITTER * (fixed() + fixed() - 1));
  }
  const each = Math.floor((random() * NOISE_LENGTH) / 2);
  const all = Math.floor((random() * NOISE_LENGTH) / 2);
  for (let line = 0; line < features.length; line += FEATURES) {
    for (let at = 1; at < SHAPE_FEATURES; at++) features[line + at] += noise[each + line + at] / 2;
    for (let at = SHAPE_FEATURES; at < FEATURES; at++) features[line + at] += noise[each + line + at] + noise[all + at];
  }
  return features;
}
