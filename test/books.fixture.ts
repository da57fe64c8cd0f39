import { seededRandom } from "../src/learners/random.ts";

/** A text of its own for each seed, all of one length. `corrections` changes so many of its words. */
export function bookText(seed, { words = 600, corrections = 0 } = {}) {
  const random = seededRandom(1000 + seed);
  const word = () => Array.from({ length: 4 }, () => "abcdefghiklmnoprstuw"[Math.floor(20 * random())]).join("");
  return Array.from({ length: words }, word)
    .map((own, at) => (at % 40 === 7 && at / 40 < corrections ? "mend" : own))
    .join(" ");
}
