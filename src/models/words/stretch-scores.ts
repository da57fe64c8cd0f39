// A book that holds the genre in one stretch scores low as a whole. Its stretch gives it a second score, which places it
// just after the books that are likely to be wanted whole.
import { countBelow } from "../../basics/order.ts";
import type { Learned } from "../../learners/few-examples.ts";
import { mean } from "../../learners/metrics.ts";
import type { Profile } from "../../text/profile.ts";
import { type Stretch, StretchFinder } from "../../text/stretch-finder.ts";
import type { Unit } from "../../units/unit-kinds.ts";

/** Turns a stretch's strength into a book's score. Both lists ascend, and a weaker stretch than the first earns none. */
export interface StretchScale {
  strengths: number[];
  scores: number[];
}

export interface StretchWeighting extends StretchScale {
  weights: Int8Array;
}

/** What the learner saw of one book. */
export interface Seen {
  label: boolean | undefined;
  score: number;
  strength: number;
}

const STEPS_PER_DEVIATION = 12;
const VIEW_SHARES = [1, 0.4];
const AGAINST = 0.3;

/** The share of the books whose stretches count. */
const STRONGEST = 0.08;
/** A book may well be wanted whole if its score is this far from the usual one toward that of the examples. */
const LIKELY_FROM = 0.4;
/** Where the strongest stretch comes. The less distinct the genre, the further down its whole books lie. */
const FIRST_PLACE = { least: 25, afterLikely: 15, byOverlap: 80 };
/** How many books keep their own place for each stretch that comes between them. */
const WHOLE_PER_STRETCH = 0.1;

/**
 * A weight for each stem, from two views that make different mistakes: the model's own weights, and how much more often
 * wanted books have the stem. Stems that speak against the genre count less, as the rest of the book lends them.
 */
export function stretchWeights({ weights, holders: { wanted, expected } }: Learned, stems: number): Int8Array {
  const views = [new Float32Array(stems), weights.slice(0, stems)];
  for (let stem = 0; stem < stems; stem++) views[0][stem] = Math.log((wanted[stem] + 1) / (expected[stem] + 1));
  const sums = new Float32Array(stems);
  views.forEach((view, at) => {
    let squares = 1e-20;
    let total = 1e-20;
    for (let stem = 0; stem < stems; stem++) {
      if (view[stem] < 0) view[stem] *= AGAINST;
      squares += expected[stem] * view[stem] ** 2;
      total += expected[stem];
    }
    const factor = (STEPS_PER_DEVIATION * VIEW_SHARES[at]) / Math.sqrt(squares / total);
    for (let stem = 0; stem < stems; stem++) sums[stem] += factor * view[stem];
  });
  const steps = new Int8Array(stems);
  for (let stem = 0; stem < stems; stem++) steps[stem] = Math.round(Math.max(-127, Math.min(127, sums[stem])));
  return steps;
}

/**
 * Gives the strongest stretches the scores of the books at the places where they should come. Places are counted among
 * the unread and the refused, so that they come nearer as the reader goes on. `booksPerRow` is how many unread books
 * each seen one stands for, and `parts` how many wanted books were marked in part.
 */
export function stretchScale(
  seen: readonly Seen[],
  { overlap, booksPerRow, parts }: { overlap: number; booksPerRow: number; parts: number },
): StretchScale {
  const scale: StretchScale = { strengths: [], scores: [] };
  const others = seen.filter(({ label }) => label !== true);
  if (others.length === 0) return scale;
  const booksOf = ({ label }: Seen): number => (label === undefined ? booksPerRow : 1);
  const byScore = others.toSorted((one, other) => other.score - one.score);
  let books = 0;
  const places = byScore.map((book) => (books += booksOf(book)));
  const scoreAt = (place: number): number => byScore[Math.min(countBelow(places, place), byScore.length - 1)].score;

  const usual = byScore[Math.floor(byScore.length / 2)].score;
  const ofWanted = mean(seen.flatMap(({ label, score }) => (label ? score : [])));
  const likely = byScore.findLastIndex(({ score }) => score >= usual + LIKELY_FROM * (ofWanted - usual));
  const first = Math.min(
    books / 2,
    Math.max(
      (places[likely] ?? 0) + FIRST_PLACE.afterLikely,
      FIRST_PLACE.least + FIRST_PLACE.byOverlap * overlap ** 2 * books,
    ),
  );
  let stronger = 0;
  let refused = 0;
  for (const book of others.toSorted((one, other) => other.strength - one.strength)) {
    if (book.strength <= 0 || stronger > STRONGEST * books) break;
    const place = first + WHOLE_PER_STRETCH * stronger + (refused / 2) ** 2 / (1 + parts);
    scale.strengths.unshift(book.strength);
    scale.scores.unshift(scoreAt(place));
    stronger += booksOf(book);
    if (book.label === false) refused++;
  }
  return scale;
}

/** Keeps the order of stretches that the scale gives one score. */
const TIE_BREAK = 1e-5;

/** `found` gathers the stretches of the books that are scored, where they are strong enough to count. */
export function stretchScorer(
  { weights, strengths, scores }: StretchWeighting,
  found: Map<Unit, Stretch>,
): (profile: Profile, unit: Unit) => number {
  const finder = new StretchFinder(weights);
  const [weakest = Infinity] = strengths;
  return (profile, unit) => {
    const strength = finder.strength(profile);
    if (strength < weakest) return -Infinity;
    found.set(unit, finder.last);
    const step = Math.min(countBelow(strengths, strength), scores.length - 1);
    return scores[step] + TIE_BREAK * Math.log(strength / weakest);
  };
}
