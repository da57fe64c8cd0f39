// Two printings of a text share many words that occur just once in each, and have them in the same order.
// Two books on one subject share such words too, but in no order. OCR errors only thin them out.
import { countBelow } from "../../basics/order.ts";
import { WORD_HASHES } from "./sketch.ts";

/** Shared words this close together in both texts are one passage, such as a quotation, and count once. */
const PASSAGE_GAP = 2;
const CLEAN_COPY = { words: 12, share: 0.6 };
const MARGIN_OVER_CHANCE = { passages: 2, share: 0.07 };
const END_SHARE = 0.25;
const LEAST_IN_MIDDLE = 0.1;

// All zero between calls.
const placeAfter = new Uint16Array(WORD_HASHES);

/** Where `other` has the words that it shares with `words`, taken in the order of those, and where their passages. */
function placesIn(other: Uint32Array, words: Uint32Array): { ofWords: number[]; ofPassages: number[] } {
  for (let at = 0; at < other.length; at++) placeAfter[other[at]] = at + 1;
  const [ofWords, ofPassages]: number[][] = [[], []];
  for (let at = 0, lastAt = -Infinity, lastPlace = 0; at < words.length; at++) {
    const place = placeAfter[words[at]];
    if (place === 0) continue;
    ofWords.push(place);
    if (place < lastPlace || Math.max(at - lastAt, place - lastPlace) > PASSAGE_GAP) ofPassages.push(place);
    lastAt = at;
    lastPlace = place;
  }
  for (let at = 0; at < other.length; at++) placeAfter[other[at]] = 0;
  return { ofWords, ofPassages };
}

/** The length of the longest rising subsequence, by patience sorting. */
function longestRise(places: readonly number[]): number {
  const ends: number[] = [];
  for (const place of places) ends[countBelow(ends, place)] = place;
  return ends.length;
}

/** Chance alone puts nearly 2√n of n places in order. */
const beyondChance = (places: readonly number[]): number => longestRise(places) - 2 * Math.sqrt(places.length);

/** Whether two texts have their lone words in the same order, as they do if one reprints the other or a part of it. */
export function haveSameOrder(one: Uint32Array, other: Uint32Array): boolean {
  const { ofWords, ofPassages } = placesIn(one, other);
  const shorter = Math.min(one.length, other.length);
  if (longestRise(ofWords) >= Math.max(CLEAN_COPY.words, CLEAN_COPY.share * shorter)) return true;
  const evidence = beyondChance(ofPassages);
  if (evidence < MARGIN_OVER_CHANCE.passages + MARGIN_OVER_CHANCE.share * ofPassages.length) return false;
  // Unrelated books share notices and licences, but only at their ends.
  const sharesMiddle = (words: Uint32Array, whole: Uint32Array): boolean => {
    const middle = words.subarray(words.length * END_SHARE, words.length * (1 - END_SHARE));
    return beyondChance(placesIn(whole, middle).ofPassages) >= LEAST_IN_MIDDLE * evidence;
  };
  return sharesMiddle(one, other) || sharesMiddle(other, one);
}
