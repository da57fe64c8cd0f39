// Lone words in the same order show that two books have something in common, but it may be only an appendix, or the
// events that both retell. This measures how much of one the other really reprints.
import { distance } from "fastest-levenshtein";
import { findNotices } from "../../text/notices.ts";
import { BLOCK_BYTES, foldLetters, GAP, searchKernel } from "../text/kernel.ts";

const MOST_PROBES = 100;
const PROBE_LETTERS = 200;
/** Two bad readings of one passage differ in up to a third of their letters, and unrelated passages in three quarters. */
const MOST_DIFFERING = 0.45;
const RUN_LETTERS = 6;
const HASH_BITS = 18;
/** A commoner run places no probe, and would make a text that repeats itself slow to compare. */
const MOST_ALIKE_RUNS = 8;
/** Runs count for the same place if they put a probe's start in the same stretch of 2^5 letters. */
const STRETCH_BITS = 5;
const RECENT_STRETCHES = 16;

/** A text's letters in lower case and modern forms, without its blanks, punctuation and libraries' notices. */
export function lettersOf(utf8: Uint8Array): Buffer {
  const kernel = searchKernel();
  const letters = Buffer.allocUnsafe(utf8.length);
  let length = 0;
  let start = 0;
  for (const notice of findNotices(utf8)) {
    for (; start < notice.start; start = Math.min(start + BLOCK_BYTES, notice.start)) {
      foldLetters(utf8.subarray(start, Math.min(start + BLOCK_BYTES, notice.start)), GAP.hard);
      const count = Math.min(kernel.filled.value, letters.length - length);
      letters.set(kernel.bytes.subarray(kernel.letters.value, kernel.letters.value + count), length);
      length += count;
    }
    start = Math.max(start, notice.end);
  }
  return letters.subarray(0, length);
}

function hashOfRun(letters: Buffer, at: number): number {
  const head = letters[at] | (letters[at + 1] << 8) | (letters[at + 2] << 16) | (letters[at + 3] << 24);
  const tail = letters[at + 4] | (letters[at + 5] << 8);
  return Math.imul(Math.imul(head, 0x9e3779b1) ^ Math.imul(tail, 0x2c1b3c6d), 0x846ca68b) >>> (32 - HASH_BITS);
}

/** For each probe, the place in `whole` at which most of its runs of letters recur together. */
function likeliestPlaces(probes: readonly Buffer[], whole: Buffer): Float64Array {
  // Lists of the runs that have one hash. A run is named by its probe and place, plus one.
  const firstRuns = new Uint32Array(2 ** HASH_BITS);
  const listed = new Uint8Array(2 ** HASH_BITS);
  const nextRuns = new Uint32Array(probes.length * PROBE_LETTERS + 1);
  for (const [number, probe] of probes.entries()) {
    for (let at = 0; at + RUN_LETTERS <= probe.length; at++) {
      const run = number * PROBE_LETTERS + at + 1;
      const hash = hashOfRun(probe, at);
      if (listed[hash] === MOST_ALIKE_RUNS) continue;
      listed[hash]++;
      nextRuns[run] = firstRuns[hash];
      firstRuns[hash] = run;
    }
  }
  const stretches = new Int32Array(probes.length * RECENT_STRETCHES);
  const votes = new Uint32Array(stretches.length);
  const mostVotes = new Uint32Array(probes.length);
  const places = new Float64Array(probes.length);
  for (let at = 0; at + RUN_LETTERS <= whole.length; at++) {
    for (let run = firstRuns[hashOfRun(whole, at)]; run !== 0; run = nextRuns[run]) {
      const probe = Math.floor((run - 1) / PROBE_LETTERS);
      const place = at - ((run - 1) % PROBE_LETTERS);
      const stretch = place >> STRETCH_BITS;
      const slot = probe * RECENT_STRETCHES + (stretch & (RECENT_STRETCHES - 1));
      votes[slot] = stretches[slot] === stretch ? votes[slot] + 1 : 1;
      stretches[slot] = stretch;
      if (votes[slot] <= mostVotes[probe]) continue;
      mostVotes[probe] = votes[slot];
      places[probe] = Math.max(0, place);
    }
  }
  return places;
}

/** The share of evenly spaced passages of `part` that `whole` has too, but for misread letters. */
export function shareOfWording(part: Buffer, whole: Buffer): number {
  const count = Math.min(MOST_PROBES, Math.ceil(part.length / PROBE_LETTERS));
  const probes = Array.from({ length: count }, (_, at) => {
    const start = Math.max(0, Math.round(((at + 0.5) * part.length) / count - PROBE_LETTERS / 2));
    return part.subarray(start, start + PROBE_LETTERS);
  });
  const places = likeliestPlaces(probes, whole);
  const found = probes.filter((probe, at) => {
    const there = whole.toString("latin1", places[at], places[at] + probe.length);
    return distance(probe.toString("latin1"), there) <= MOST_DIFFERING * probe.length;
  });
  return found.length / (count || 1);
}
