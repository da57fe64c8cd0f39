import { WORD_HASHES } from "./sketch.ts";

// Bounds the work on a word that is in many sketches, and so keeps the whole linear in the number of books.
const REACH = 12;
const NEIGHBOURS = 4;
const FEWEST_SHARED_WORDS = 6;

/** For each word, the books whose sketches hold it: `books[starts[word]]` up to `books[starts[word + 1]]`. */
function indexByWord(sketches: readonly Uint32Array[]): { starts: Uint32Array; books: Uint32Array } {
  const starts = new Uint32Array(WORD_HASHES + 1);
  for (const sketch of sketches) for (let at = 0; at < sketch.length; at++) starts[sketch[at]]++;
  for (let word = 1; word <= WORD_HASHES; word++) starts[word] += starts[word - 1];
  const books = new Uint32Array(starts[WORD_HASHES]);
  for (let book = sketches.length - 1; book >= 0; book--) {
    for (let at = 0; at < sketches[book].length; at++) books[--starts[sketches[book][at]]] = book;
  }
  return { starts, books };
}

/**
 * Pairs worth a closer look: each book with the few whose sketches share most with its own, rare words counting more.
 * The sketches come in order of their books' length, so that a common word is compared between books of like length.
 */
export function neighbourPairs(sketches: readonly Uint32Array[]): [number, number][] {
  const { starts, books } = indexByWord(sketches);
  const nextPlace = starts.slice();
  const votes = new Float32Array(sketches.length);
  const sharedWords = new Uint16Array(sketches.length);
  const pairs = new Set<number>();
  for (const [book, sketch] of sketches.entries()) {
    const met: number[] = [];
    for (const word of sketch) {
      const own = nextPlace[word]++;
      const vote = 1 / Math.sqrt(starts[word + 1] - starts[word]);
      const end = Math.min(starts[word + 1], own + REACH + 1);
      for (let at = Math.max(starts[word], own - REACH); at < end; at++) {
        if (sharedWords[books[at]]++ === 0) met.push(books[at]);
        votes[books[at]] += vote;
      }
    }
    const close = met.filter((other) => other !== book && sharedWords[other] >= FEWEST_SHARED_WORDS);
    for (const other of close.sort((a, b) => votes[b] - votes[a] || a - b).slice(0, NEIGHBOURS)) {
      pairs.add(Math.min(book, other) * sketches.length + Math.max(book, other));
    }
    for (const other of met) votes[other] = sharedWords[other] = 0;
  }
  return [...pairs].map((pair) => [Math.floor(pair / sketches.length), pair % sketches.length]);
}
